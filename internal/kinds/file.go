package kinds

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	atomic "github.com/gnolang/gno/tm2/pkg/os"
)

// maxBytes stops a wrong file from filling memory. Only the exact structures can come
// near it: a set with 13 million keys, or counts with 9 million. Tests lower it.
var maxBytes = 256 << 20

var errTooLarge = fmt.Errorf("it is over the limit of %d MiB for an encoding", maxBytes>>20)

// ReadFile returns what the encoding in a file holds at height.
func ReadFile(name string, height int64) (Structure, error) {
	file, err := os.Open(name)
	if err != nil {
		return Structure{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(maxBytes)+1))
	if err != nil {
		return Structure{}, err
	}
	if len(data) > maxBytes {
		return Structure{}, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	s, err := Open(data, height)
	if err != nil {
		return Structure{}, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// WriteFile replaces a file with data, or leaves it as it was. A link stays a
// link, and a file keeps its permissions.
func WriteFile(name string, data []byte) error {
	if len(data) > maxBytes {
		return fmt.Errorf("cannot write %s: %w", name, errTooLarge)
	}
	target := name
	mode := fs.FileMode(0o666)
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
