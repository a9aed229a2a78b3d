package life_test

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/check/testenv"
)

func readFile(t *testing.T, name string) *life.Universe {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	p, err := format.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return p.Universe
}

func TestPlaneAgreesWithGolly(t *testing.T) {
	bgolly, patterns := testenv.Need(t, "bgolly"), testenv.GollyPatterns(t)
	for _, folder := range []string{"Methuselahs", "Guns", "Breeders"} {
		files, err := filepath.Glob(filepath.Join(patterns, "Life", folder, "*.rle"))
		if err != nil || len(files) == 0 {
			t.Fatalf("no patterns in %s: %v", folder, err)
		}
		for _, file := range files {
			t.Run(filepath.Base(file), func(t *testing.T) {
				start := readFile(t, file)
				// Of bgolly's formats, only macrocell keeps the position.
				result, until := filepath.Join(t.TempDir(), "result.mc"), start.Generation().Int64()+1000
				if output, err := exec.Command(bgolly, "-q", "-q", "-a", "HashLife", "-m", fmt.Sprint(until), "-i", "1000", "-o", result, file).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
				want := readFile(t, result)
				for _, engine := range []life.Engine{life.Auto, life.Tiles, life.Flight, life.HashLife} {
					u := start.Clone()
					u.Settings.Engine = engine
					if err := u.Advance(t.Context(), 1000); err != nil || !u.Equal(want) {
						t.Errorf("%s: %v cells in %v, want %v in %v; error %v", engine, u.Population(), u.Bounds(), want.Population(), want.Bounds(), err)
					}
					u.Release()
				}
			})
		}
	}
}

func TestAutoTakesTheSpacefillerFar(t *testing.T) {
	u := readFile(t, filepath.Join(testenv.GollyPatterns(t), "Life/Breeders/spacefiller.rle"))
	want := u.Clone()
	want.Settings.Engine = life.HashLife
	if err := errors.Join(u.Advance(t.Context(), 1e18), want.Advance(t.Context(), 1e18)); err != nil || !u.Equal(want) {
		t.Errorf("%v cells, want %v; error %v", u.Population(), want.Population(), err)
	}
}

func TestMetacatacrystInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("takes several seconds")
	}
	u := readFile(t, filepath.Join(testenv.GollyPatterns(t), "HashLife/metacatacryst.mc"))
	u.Settings.Memory = life.NewBudget(80 << 20)
	defer u.Release()
	if err := u.Advance(t.Context(), 1<<32); err != nil || u.Population().Cmp(big.NewInt(96_610_819_553)) != 0 {
		t.Errorf("%v cells; error %v", u.Population(), err)
	}
}
