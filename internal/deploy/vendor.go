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

// Vendor copies packages into the workspace at dir, which it creates if need be,
// with those of gno's examples that the workspace imports and lacks. It returns each
// with its folder as Dir.
//
// It replaces no file, and refuses before writing anything if an earlier copy has
// other code.
func Vendor(dir string, packages []gnopkg.Package) ([]gnopkg.Package, error) {
	w, err := openWorkspace(dir)
	if err != nil {
		return nil, err
	}
	examples, err := w.lackingExamples()
	if err != nil {
		return nil, err
	}

	var additions, copies []gnopkg.Package
	for _, p := range slices.Concat(packages, examples) {
		addition, err := w.additionFor(p)
		if err != nil {
			return nil, err
		}
		additions = append(additions, addition)
		p.Dir = filepath.Join(dir, w.relative(addition.Dir))
		copies = append(copies, p)
	}
	if err := w.write(additions); err != nil {
		return nil, err
	}
	return copies, nil
}

// Unresolved lists the imports of the code under dir that its workspace lacks, if any.
func Unresolved(dir string) (string, error) {
	w, err := openWorkspace(dir)
	if err != nil {
		return "", err
	}
	unresolved := slices.DeleteFunc(w.imports(), w.has)
	return listImports(unresolved), nil
}

// lackingExamples returns those of gno's examples that the workspace imports and lacks.
func (w workspace) lackingExamples() ([]gnopkg.Package, error) {
	var lacking []gnopkg.Package
	queue := w.imports()
	for len(queue) > 0 {
		pkgPath := queue[0]
		queue = queue[1:]
		_, listed := gnopkg.Find(lacking, pkgPath)
		if listed || w.has(pkgPath) {
			continue
		}
		p, err := gnopkg.Example(pkgPath)
		if errors.Is(err, fs.ErrNotExist) { // one of ours, or one that gno fetches from a chain
			continue
		}
		if err != nil {
			return nil, err
		}
		imports, err := p.Imports()
		if err != nil {
			return nil, err
		}
		lacking = append(lacking, p)
		queue = append(queue, imports...)
	}
	return lacking, nil
}

// additionFor returns the files of p that are not yet in its folder, and that folder as Dir.
func (w workspace) additionFor(p gnopkg.Package) (gnopkg.Package, error) {
	dir, err := w.folderFor(p)
	if err != nil {
		return gnopkg.Package{}, err
	}

	// The files that are there stay, so the result must be p's code with them.
	earlier, _ := gnopkg.Find(w.packages, p.Path)
	result := gnopkg.Package{Path: p.Path, Files: maps.Clone(p.Files)}
	maps.Copy(result.Files, earlier.Files)
	addition := gnopkg.Package{Dir: dir, Files: map[string]string{}}
	for name, body := range p.Files {
		old, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			addition.Files[name] = body
			continue
		}
		if err != nil {
			return gnopkg.Package{}, err
		}
		result.Files[name] = string(old)
	}
	if !gnopkg.SameCode(result, p) {
		return gnopkg.Package{}, fmt.Errorf("%s holds different code: another release's, or an edit. Nothing was written.\n"+
			"Give %s to copy this release beside it, or remove the earlier copy if it was never deployed", dir, nextVersion(p.Path))
	}
	return addition, nil
}

// folderFor returns where the workspace has p, or else where a copy of p belongs.
func (w workspace) folderFor(p gnopkg.Package) (string, error) {
	if earlier, ok := gnopkg.Find(w.packages, p.Path); ok {
		return earlier.Dir, nil
	}
	dir := filepath.Join(w.dir, copyFolder(p))
	other, err := gnopkg.ReadDir(dir)
	if err == nil && other.Path != p.Path {
		return "", fmt.Errorf("%s holds %s, of another namespace; remove the earlier copy, or give %s to copy beside it",
			dir, other.Path, nextVersion(p.Path))
	}
	return dir, nil
}

func copyFolder(p gnopkg.Package) string {
	if p.Dir == "" { // one of gno's examples
		return filepath.Join(thirdParty, p.Path)
	}
	return filepath.Join(vendorFolder(versionOf(p.Path)), p.Name())
}

// vendorFolder is where a version's copies go. Each has a folder of its own, so
// that one can be removed without the other.
func vendorFolder(version string) string {
	if version == gnopkg.Version {
		return filepath.Join(thirdParty, "gnosketch")
	}
	return filepath.Join(thirdParty, "gnosketch-"+version)
}

// write puts each addition in its folder, and marks the workspace so that gno finds them.
func (w workspace) write(additions []gnopkg.Package) error {
	for _, addition := range additions {
		if err := addition.Write(addition.Dir); err != nil {
			return err
		}
	}
	if isWorkspace(w.root) {
		return nil
	}
	return os.WriteFile(filepath.Join(w.root, workFile), nil, 0o644)
}
