// Command bundle packs what gnosketch needs of gno's sources into the folder that
// it is given, with an overlay.json for go build that embeds them. Run it from
// the repository's root.
package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"gnosketch/internal/gnopkg"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: bundle DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(dir string) error {
	root, err := gnopkg.GnoRoot()
	if err != nil {
		return err
	}
	archive, err := pack(os.DirFS(root), "LICENSE.md", "gnovm/stdlibs", "examples")
	if err != nil {
		return err
	}
	name := filepath.Join(dir, "gno.zip")
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{"internal/gnopkg/gno.zip": name}})
	return errors.Join(err,
		os.MkdirAll(dir, 0o755),
		os.WriteFile(name, archive, 0o644),
		os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o644))
}

// pack records neither times nor modes, so the same sources give the same bytes.
func pack(tree fs.FS, tops ...string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(body)
		}
		return err
	}
	for _, top := range tops {
		if err := fs.WalkDir(tree, top, add); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
