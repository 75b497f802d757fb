package disk

import (
	"errors"
	"fmt"
	"slices"
)

// errUnfinished reports a commit that could be neither completed nor rolled back. Its records stay on disk, so that
// Recover can finish it later.
var errUnfinished = errors.New("the save will be finished when the files are next opened or saved")

// commit replaces the files with their temporary files. With several files it takes four steps:
//
// First each old file gets a backup name, so that it can be put back. Then each folder gets a record of its files;
// once all folders have one, Recover will finish the save if the process is killed. Then the temporary files are
// renamed over the old ones. Last, the records are removed.
func (tx *Transaction) commit() error {
	tempFiles.committing.RLock()
	defer tempFiles.committing.RUnlock()
	unlock, err := tx.lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := tx.check(); err != nil || len(tx.files) == 0 {
		return err
	}
	if len(tx.files) == 1 { // A single rename is atomic, and needs no record.
		defer syncFolders(tx.folders)
		return tx.ops.replace(tx.files[0])
	}
	if err = tx.backUpOldFiles(); err == nil {
		err = tx.writeRecords()
	}
	if err == nil {
		err = tx.replaceAll()
	}
	if errors.Is(err, errUnfinished) {
		tempFiles.forget(tx.files)
		tx.files = nil // Recovery needs the temporary files, so they must not be discarded.
		return err
	}
	_ = tx.ops.removeRecords(tx.folders) // A record whose temporary files are gone is harmless.
	return err
}

// lock locks the transaction's folders. It first finishes any interrupted save that it finds in them.
func (tx *Transaction) lock() (unlock func(), err error) {
	for {
		if unlock, err = tx.ops.lockFolders(tx.folders); err != nil {
			return nil, err
		}
		at := slices.IndexFunc(tx.folders, hasRecord)
		if at < 0 {
			return unlock, nil
		}
		unlock() // Recovery may need other folders' locks, and locks must be taken in order.
		if err := tx.ops.recoverFolder(tx.folders[at]); err != nil {
			return nil, err
		}
	}
}

// backUpOldFiles notes each old file's checksum, and gives it a backup name.
func (tx *Transaction) backUpOldFiles() error {
	for i, file := range tx.files {
		file.before = checksumAsIs(file.target)
		if i < len(tx.files)-1 && exists(file.target) { // Nothing can fail after the last is replaced.
			if err := tx.ops.duplicate(file.target, file.backup()); err != nil {
				return WithPath(file.path, err)
			}
		}
	}
	return nil
}

// replaceAll replaces every file. If one fails, it restores those that were already replaced.
func (tx *Transaction) replaceAll() error {
	defer syncFolders(tx.folders)
	for i, file := range tx.files {
		err := tx.ops.replace(file)
		if err == nil {
			continue
		}
		for _, replaced := range slices.Backward(tx.files[:i]) {
			if tx.ops.restore(replaced) != nil {
				return fmt.Errorf("%w; %w", err, errUnfinished)
			}
		}
		return err
	}
	return nil
}

func (o fileOps) replace(file *stagedFile) error {
	if file.after == 0 {
		return WithPath(file.path, o.remove(file.target))
	}
	return WithPath(file.path, o.rename(file.temp, file.target))
}

// restore puts the old file back. The new file becomes a temporary file again first, so that the save can still be
// finished if the process ends while only some files are restored.
func (o fileOps) restore(file *stagedFile) error {
	if !exists(file.backup()) {
		return o.rename(file.target, file.temp)
	}
	if file.after != 0 {
		if err := o.duplicate(file.target, file.temp); err != nil {
			return err
		}
	}
	return o.rename(file.backup(), file.target)
}
