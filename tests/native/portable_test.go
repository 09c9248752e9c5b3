package native

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom/monoid"
	cms "gnosketch/go/countminsketch"
)

// Go must give the VM's answers on every processor. With dev/math in place of
// Go's own, it can still fail to in two ways: a fused product, and an int of 32 bits.

const library, answers = "gnosketch/go/...", "./testdata/answers"

func goFor(t *testing.T, arch string, args ...string) string {
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = append(os.Environ(), "GOARCH="+arch)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

// Go fuses for arm64 whatever it does for any processor.
func TestNoProductIsFused(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles Go's own library for another processor")
	}
	t.Parallel()
	assembly := goFor(t, "arm64", "build", "-gcflags="+library+"=-S", library)
	require.True(t, strings.Contains(assembly, "\tFMULD\t"), "no product was listed")
	require.Empty(t, regexp.MustCompile(`\(.*\)\tFN?M(ADD|SUB)`).FindAllString(assembly, -1), "put each product in a float64()")
}

func TestA32BitBuildGivesTheSameAnswers(t *testing.T) {
	if testing.Short() || runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Skip("it compiles Go's own library for 386, and runs it")
	}
	t.Parallel()
	require.Subset(t, strings.Fields(goFor(t, "amd64", "list", "-deps", answers)), strings.Fields(goFor(t, "amd64", "list", library)))
	require.Equal(t, goFor(t, "amd64", "run", answers), goFor(t, "386", "run", answers))
}

// The digest is of what release 0.2.0 gives with the VM's math. A realm and the tool
// must agree on a shape, whichever release each is of.
func TestSizingIsPinned(t *testing.T) {
	digest := sha256.New()
	for capacity := 1; capacity < 3_000_000; capacity += 1 + capacity/7 {
		// Halfway between two numbers of hashes, and then the rates that people type.
		for fpr := math.Sqrt2 / 2; fpr > 1e-12; fpr /= 2 {
			m, err := monoid.NewWithCapacity(capacity, fpr)
			fmt.Fprintln(digest, m, err != nil)
		}
		for _, fpr := range []float64{0.999, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01, 0.005, 1e-3, 1e-4, 1e-6, 1e-9, 1e-12} {
			m, err := monoid.NewWithCapacity(capacity, fpr)
			fmt.Fprintln(digest, m, err != nil)
		}
	}
	for depth, delta := 1, 1.0; depth <= cms.MaxDepth; depth++ {
		delta /= math.E
		for ulps := range uint64(41) {
			width, rows, _ := cms.Size(0.001, math.Float64frombits(math.Float64bits(delta)+ulps-20))
			fmt.Fprintln(digest, width, rows)
		}
	}
	require.Equal(t, "a92ec06956fbad281a9d51e8c063e74c8bd4d059291b1a192b6aba692aa6cda7", fmt.Sprintf("%x", digest.Sum(nil)))
}
