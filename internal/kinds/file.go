package kinds

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	atomic "github.com/gnolang/gno/tm2/pkg/os"
)

// maxBytes stops a wrong file from filling memory. Only the exact structures can
// come near it: a set with 13 million keys, or counts with 9 million.
const maxBytes = 256 << 20

var errTooLarge = fmt.Errorf("it is over the limit of %d MiB for an encoding", maxBytes>>20)

// ReadFile returns the encoding in a file, and what it holds at height.
func ReadFile(name string, height int64) ([]byte, Structure, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, Structure{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, Structure{}, err
	} else if len(data) > maxBytes {
		return nil, Structure{}, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	s, err := Open(data, height)
	if err != nil {
		return nil, s, fmt.Errorf("%s: %w", name, err)
	}
	return data, s, nil
}

// WriteFile replaces a file with data, or leaves it as it was. A link stays a
// link, and a file keeps its permissions.
func WriteFile(name string, data []byte) error {
	if len(data) > maxBytes {
		return fmt.Errorf("cannot write %s: %w", name, errTooLarge)
	}
	target, mode := name, fs.FileMode(0o666)
	if old, err := os.Stat(name); err == nil {
		if !old.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not a regular file", name)
		}
		if target, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	}
	if err := atomic.WriteFileAtomic(target, data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}
