package cli

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"
)

// unfinished holds the temporary files to remove at exit.
var unfinished = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

// removeUnfinished is for a process that is ending. It keeps the lock, so that
// no file is begun or committed after it.
func removeUnfinished() {
	unfinished.Lock()
	for file := range unfinished.files {
		if os.Remove(file.Name()) != nil {
			_ = file.Close() // Windows removes no open file
			_ = os.Remove(file.Name())
		}
	}
}

// AtomicFile appears under its name only once it is whole. Until then, and if
// the tool fails, any old file of that name stays as it was.
type AtomicFile struct {
	file *os.File
	path string
}

// CreateAtomic starts writing a file. A device or a named pipe is written directly.
func CreateAtomic(path string) (*AtomicFile, error) {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &AtomicFile{file, path}, Blame(path, err)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp := filepath.Join(filepath.Dir(path), ".evpipe-"+rand.Text()[:10]+".tmp")
	unfinished.Lock()
	defer unfinished.Unlock()
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, Blame(path, err)
	}
	if unfinished.files[file] = true; exists {
		err = file.Chmod(old.Mode().Perm())
	}
	return &AtomicFile{file, path}, Blame(path, err)
}

func (f *AtomicFile) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, Blame(f.path, err)
}

// Commit closes the file and gives it its name.
func (f *AtomicFile) Commit() error {
	unfinished.Lock()
	defer unfinished.Unlock()
	err := f.file.Close()
	if temp := f.file.Name(); err == nil && temp != f.path {
		if err = os.Rename(temp, f.path); err == nil {
			delete(unfinished.files, f.file)
		}
	}
	return Blame(f.path, err)
}

// WriteAtomic writes a whole file, or leaves any old one as it was.
func WriteAtomic(path string, content []byte) error {
	f, err := CreateAtomic(path)
	if err != nil {
		return err
	}
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.Commit()
}
