package disk

import (
	"errors"
	"fmt"
	"slices"
)

// errUnfinished is a commit that could neither go on nor be taken back. Its records stay, so it will be finished.
var errUnfinished = errors.New("the save will be finished when the files are next opened or saved")

// commit swaps the drafts in. With several files it goes in this order:
//
//  1. Each old file gets a second name, so that it can be put back.
//  2. Each folder gets a record of its files. Once all have one, a killed save is finished by Recover.
//  3. The drafts are renamed over the files.
//  4. The records are removed.
func (tx *Transaction) commit() error {
	drafts.committing.RLock()
	defer drafts.committing.RUnlock()
	unlock, err := tx.lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := tx.check(); err != nil || len(tx.files) == 0 {
		return err
	}
	if len(tx.files) == 1 { // One rename is whole by itself.
		defer syncFolders(tx.folders)
		return tx.ops.swapIn(tx.files[0])
	}
	if err = tx.keepOldFiles(); err == nil {
		err = tx.writeRecords()
	}
	if err == nil {
		err = tx.swapAll()
	}
	if errors.Is(err, errUnfinished) {
		drafts.forget(tx.files)
		tx.files = nil // The drafts now belong to the records.
		return err
	}
	_ = tx.ops.removeRecords(tx.folders) // With its drafts gone, a record that stays changes nothing.
	return err
}

// lock takes the folders' locks at a time when none of them has a save that was cut short.
func (tx *Transaction) lock() (unlock func(), err error) {
	for {
		if unlock, err = tx.ops.lockFolders(tx.folders); err != nil {
			return nil, err
		}
		at := slices.IndexFunc(tx.folders, hasRecord)
		if at < 0 {
			return unlock, nil
		}
		unlock() // That save may need other folders' locks, which must be taken in order.
		if err := tx.ops.recoverFolder(tx.folders[at]); err != nil {
			return nil, err
		}
	}
}

func (tx *Transaction) keepOldFiles() error {
	for i, file := range tx.files {
		file.before = stampAsIs(file.target)
		if i < len(tx.files)-1 && exists(file.target) { // Nothing can fail after the last is replaced.
			if err := tx.ops.duplicate(file.target, file.backup()); err != nil {
				return WithPath(file.path, err)
			}
		}
	}
	return nil
}

func (tx *Transaction) swapAll() error {
	defer syncFolders(tx.folders)
	for i, file := range tx.files {
		err := tx.ops.swapIn(file)
		if err == nil {
			continue
		}
		for _, swapped := range slices.Backward(tx.files[:i]) {
			if tx.ops.swapOut(swapped) != nil {
				return fmt.Errorf("%w; %w", err, errUnfinished)
			}
		}
		return err
	}
	return nil
}

func (o fileOps) swapIn(file *stagedFile) error {
	if file.after == 0 {
		return WithPath(file.path, o.remove(file.target))
	}
	return WithPath(file.path, o.rename(file.draft, file.target))
}

// swapOut puts the old file back. The new one becomes a draft again first, so that the save can
// still be finished if the process ends while only some are back.
func (o fileOps) swapOut(file *stagedFile) error {
	if !exists(file.backup()) {
		return o.rename(file.target, file.draft)
	}
	if file.after != 0 {
		if err := o.duplicate(file.target, file.draft); err != nil {
			return err
		}
	}
	return o.rename(file.backup(), file.target)
}
