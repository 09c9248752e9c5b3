package deploy

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"gnosketch/internal/gnopkg"
)

var versionPattern = regexp.MustCompile(`^v(0|[1-9][0-9]{0,3})$`)

func checkVersion(version string) error {
	if !versionPattern.MatchString(version) {
		return fmt.Errorf("%q is not a version; give v0, v1, v2 and so on", version)
	}
	return nil
}

// versionOf returns the version that a path ends with, or v0.
func versionOf(pkgPath string) string {
	elements := strings.Split(pkgPath, "/")
	last := elements[len(elements)-1]
	if !versionPattern.MatchString(last) {
		return gnopkg.Version
	}
	return last
}

// nextVersion is the flag that would take a release past a clash at pkgPath.
func nextVersion(pkgPath string) string {
	digits := strings.TrimPrefix(versionOf(pkgPath), "v")
	number, _ := strconv.Atoi(digits) // the pattern allows nothing else
	return fmt.Sprintf("-version v%d", number+1)
}
