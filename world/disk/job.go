package disk

import (
	"errors"
	"fmt"
	"sync"
)

// ErrCancelled is what reading or writing a file gives once its Job is cancelled.
var ErrCancelled = errors.New("cancelled")

// Job follows the reading or writing of one file from another goroutine, whatever its format.
// Begin, Advance and Write do nothing on a nil one.
type Job struct {
	path      string
	mu        sync.Mutex
	progress  Progress
	cancelled bool
}

// Progress is how far a stage of a Job has come. With no Total, Done counts bytes.
type Progress struct {
	Stage       string
	Done, Total int64
}

// Fraction is from 0 to 1, or -1 if the end is not known.
func (p Progress) Fraction() float64 {
	if p.Total == 0 {
		return -1
	}
	return min(float64(p.Done)/float64(p.Total), 1)
}

func (p Progress) String() string {
	switch fraction := p.Fraction(); {
	case p.Stage == "" || fraction == 1: // What comes between stages does not report.
		return "Working"
	case fraction > 0:
		return fmt.Sprintf("%s, %d%%", p.Stage, int(100*fraction))
	case p.Done > 0:
		return fmt.Sprintf("%s, %.1f MB", p.Stage, float64(p.Done)/1e6)
	}
	return p.Stage
}

var jobs sync.Map // *Job by path

// Watch follows a file, by the very path that it will be read or written under, until End.
func Watch(path string) *Job {
	job := &Job{path: path}
	jobs.Store(path, job)
	return job
}

// JobOn is the job that follows a file, or nil.
func JobOn(path string) *Job {
	found, _ := jobs.Load(path)
	job, _ := found.(*Job)
	return job
}

// End stops following the file.
func (j *Job) End() { jobs.CompareAndDelete(j.path, j) }

// Cancel makes the work fail at its next step.
func (j *Job) Cancel() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.cancelled = true
}

// Progress is how far the work has come.
func (j *Job) Progress() Progress {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.progress
}

// Begin starts a stage of so much work, or with 0 of some unknown number of bytes.
func (j *Job) Begin(stage string, total int64) {
	if j != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.progress = Progress{Stage: stage, Total: total}
	}
}

// Advance counts work done. It fails once the job is cancelled.
func (j *Job) Advance(done int) error {
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.progress.Done += int64(done)
	if j.cancelled {
		return ErrCancelled
	}
	return nil
}

// Write advances by the length of some data.
func (j *Job) Write(data []byte) (int, error) { return len(data), j.Advance(len(data)) }
