package deploy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gnosketch/internal/gnopkg"
)

// thirdParty is where copies go in a workspace. It is not "vendor", which Go
// would claim in a project that has Go code too.
const thirdParty = "third_party"

// vendorFolder is where a version's copies go. Each has a folder of its own, so
// that one can be removed without the other.
func vendorFolder(version string) string {
	if version == gnopkg.Version {
		return filepath.Join(thirdParty, "gnosketch")
	}
	return filepath.Join(thirdParty, "gnosketch-"+version)
}

// Vendor copies packages into the workspace at dir, which it creates if need be,
// with those of gno's examples that the workspace imports and lacks. It returns each
// with its folder as Dir.
//
// It replaces no file, and refuses before writing anything if an earlier copy has
// other code.
func Vendor(dir string, packages []gnopkg.Package) (copies []gnopkg.Package, err error) {
	w, err := openWorkspace(dir)
	if err != nil {
		return nil, err
	}
	examples, err := w.examples()
	if err != nil {
		return nil, err
	}
	var additions []gnopkg.Package
	for _, p := range slices.Concat(packages, examples) {
		folder := filepath.Join(vendorFolder(versionOf(p.Path)), p.Name())
		if p.Dir == "" {
			folder = filepath.Join(thirdParty, p.Path)
		}
		addition, err := w.lacking(p, filepath.Join(w.dir, folder))
		if err != nil {
			return nil, err
		}
		folder, _ = filepath.Rel(w.dir, addition.Dir)
		p.Dir = filepath.Join(dir, folder)
		additions, copies = append(additions, addition), append(copies, p)
	}

	for _, addition := range additions {
		if err := addition.Write(addition.Dir); err != nil {
			return nil, err
		}
	}
	if isWorkspace(w.root) {
		return copies, nil
	}
	return copies, os.WriteFile(filepath.Join(w.root, workFile), nil, 0o644)
}

// Unresolved lists the imports of the code under dir that its workspace lacks, if any.
func Unresolved(dir string) (string, error) {
	w, err := openWorkspace(dir)
	return listImports(slices.DeleteFunc(w.imports(), func(pkgPath string) bool {
		_, present := gnopkg.Find(w.packages, pkgPath)
		return present
	})), err
}

// lacking returns the files of p that are not yet in its folder, and that folder
// as Dir. It is dir unless the workspace has the package elsewhere.
func (w workspace) lacking(p gnopkg.Package, dir string) (gnopkg.Package, error) {
	earlier, found := gnopkg.Find(w.packages, p.Path)
	if found {
		dir = earlier.Dir
	} else if other, err := gnopkg.ReadDir(dir); err == nil && other.Path != p.Path {
		return p, fmt.Errorf("%s holds %s, of another namespace; remove the earlier copy, or give %s to copy beside it", dir, other.Path, nextVersion(p.Path))
	}

	// The files that are there stay, so the result must be p's code with them.
	result := gnopkg.Package{Path: p.Path, Files: maps.Clone(p.Files)}
	maps.Copy(result.Files, earlier.Files)
	addition := gnopkg.Package{Dir: dir, Files: map[string]string{}}
	for name, body := range p.Files {
		old, err := os.ReadFile(filepath.Join(dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			addition.Files[name] = body
		case err != nil:
			return p, err
		default:
			result.Files[name] = string(old)
		}
	}
	if !gnopkg.SameCode(result, p) {
		return p, fmt.Errorf("%s holds different code: another release's, or an edit. Nothing was written.\n"+
			"Give %s to copy this release beside it, or remove the earlier copy if it was never deployed", dir, nextVersion(p.Path))
	}
	return addition, nil
}

// examples returns those of gno's examples that the workspace imports and lacks.
func (w workspace) examples() (needed []gnopkg.Package, err error) {
	for queue := w.imports(); len(queue) > 0; queue = queue[1:] {
		if _, present := gnopkg.Find(slices.Concat(w.packages, needed), queue[0]); present {
			continue
		}
		p, err := gnopkg.Example(queue[0])
		if errors.Is(err, fs.ErrNotExist) { // one of ours, or one that gno fetches from a chain
			continue
		} else if err != nil {
			return nil, err
		}
		imports, err := p.Imports()
		if err != nil {
			return nil, err
		}
		needed, queue = append(needed, p), append(queue, imports...)
	}
	return needed, nil
}
