package censuscmd

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/life/life/census"
	"github.com/life/life/internal/app/command"
	"github.com/life/life/internal/count"
	"github.com/life/life/internal/text"
	"github.com/life/life/rule"
)

// Print writes a result as a table, or as one line of JSON.
func Print(w io.Writer, r *census.Result, asJSON bool) error {
	if asJSON {
		return command.PrintJSON(w, newReport(r))
	}
	out := bufio.NewWriter(w)
	s, objects := r.Search(), r.Objects()
	fmt.Fprintf(out, "%s objects in %s soups (root %s, rule %v, symmetry %s)\n",
		count.FormatInt(r.Total()), count.FormatInt(r.Soups()), text.Printable(s.Root), s.Rule, s.Symmetry)
	if len(objects) > 0 {
		printTable(out, objects, r.Total())
	}
	if notables := r.Notables(); len(notables) > 0 {
		fmt.Fprintln(out, "\nNotable soups:")
		for _, n := range notables {
			fmt.Fprintf(out, "  %s "+feats[n.Kind]+"\n", text.Printable(s.Seed(n.Soup)), count.FormatInt(n.Value))
		}
	}
	if len(objects) > 0 {
		rarest := objects[len(objects)-1]
		fmt.Fprintf(out, "\nA soup's seed is the root and its number. To see the first with %s:\n  %s\n",
			title(rarest), text.Printable(reproduce(s, rarest.Samples[0])))
	}
	return out.Flush()
}

var feats = map[census.NotableKind]string{
	census.Methuselah: "settles after %s generations",
	census.Messless:   "dies out after %s generations",
	census.Megasized:  "ends with %s cells",
}

func printTable(w io.Writer, objects []census.Object, total int64) {
	// A long apgcode pushes its own row aside rather than widening every row.
	const widestCode = 28
	countWidth := max(len("count"), len(count.FormatInt(objects[0].Count)))
	nameWidth, codeWidth := len("name"), len("apgcode")
	for _, o := range objects {
		nameWidth = max(nameWidth, utf8.RuneCountInString(o.Name))
		if len(o.Apgcode) <= widestCode {
			codeWidth = max(codeWidth, len(o.Apgcode))
		}
	}
	shareWidth := max(len("frequency"), len(frequency(objects[len(objects)-1].Count, total)))
	row := func(n, share, name, code, soups string) {
		fmt.Fprintf(w, "%*s  %*s  %-*s  %-*s  %s\n", countWidth, n, shareWidth, share, nameWidth, name, codeWidth, code, soups)
	}
	fmt.Fprintln(w)
	row("count", "frequency", "name", "apgcode", "first soups")
	for _, o := range objects {
		row(count.FormatInt(o.Count), frequency(o.Count, total), o.Name, o.Apgcode, strings.Trim(fmt.Sprint(o.Samples), "[]"))
	}
}

// frequency gives a share of all objects: as a percentage, or for a small one as "1 in 4,395".
func frequency(n, total int64) string {
	share := float64(n) / float64(total)
	if share >= 0.01 {
		return strconv.FormatFloat(100*share, 'f', 2, 64) + "%"
	}
	return "1 in " + count.FormatInt(int64(1/share+0.5))
}

func title(o census.Object) string {
	if o.Name == "" {
		return o.Apgcode
	}
	return fmt.Sprintf("%s (%s)", o.Apgcode, o.Name)
}

// reproduce returns the shell command that shows what a soup becomes.
func reproduce(s census.Search, soup int64) string {
	line := fmt.Sprintf("life soup --seed %s --symmetry %s | life identify", shellQuote(s.Seed(soup)), s.Symmetry)
	if s.Rule != (rule.Rule{}) {
		line += " --rule " + shellQuote(s.Rule.String())
	}
	return line
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./"
	if strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

type report struct {
	Root     string        `json:"root"`
	Rule     string        `json:"rule"`
	Symmetry string        `json:"symmetry"`
	Soups    int64         `json:"soups"`
	Total    int64         `json:"total"`
	Objects  []objectJSON  `json:"objects"`
	Notable  []notableJSON `json:"notable"`
	Ranges   []rangeJSON   `json:"ranges"`
	Method   int           `json:"method"`
}

type objectJSON struct {
	census.Object
	Frequency float64 `json:"frequency"`
	Reproduce string  `json:"reproduce"`
}

type notableJSON struct {
	census.Notable
	Seed string `json:"seed"`
}

type rangeJSON struct {
	Start int64 `json:"start"`
	Soups int64 `json:"soups"`
}

func newReport(r *census.Result) report {
	s := r.Search()
	out := report{s.Root, s.Rule.String(), s.Symmetry, r.Soups(), r.Total(), []objectJSON{}, []notableJSON{}, []rangeJSON{}, r.Method()}
	for _, o := range r.Objects() {
		out.Objects = append(out.Objects, objectJSON{o, float64(o.Count) / float64(r.Total()), reproduce(s, o.Samples[0])})
	}
	for _, n := range r.Notables() {
		out.Notable = append(out.Notable, notableJSON{n, s.Seed(n.Soup)})
	}
	for _, counted := range r.Ranges() {
		out.Ranges = append(out.Ranges, rangeJSON{counted.Start, counted.End - counted.Start})
	}
	return out
}
