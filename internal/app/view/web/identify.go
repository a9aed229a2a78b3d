package web

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/life/life/identify"
	"github.com/life/life/internal/count"
	"github.com/life/life/internal/text"
)

// identify says what the generation on show is. The page stops it by dropping the request.
func (t *tab) identify(w http.ResponseWriter, r *http.Request) error {
	if err := t.identifying.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer t.identifying.Release(1)

	u := t.pattern().Universe
	result, err := identify.Identify(r.Context(), u, identify.Options{})
	if err != nil {
		return err
	}
	f := wordResult(result)
	if generation := u.Generation(); generation.Sign() > 0 {
		f.Details = append(f.Details, "As seen from generation "+count.Short(generation))
	}
	return writeJSON(w, f)
}

func wordResult(r *identify.Result) findings {
	const maxCode = 120
	n := count.FormatInt[int]
	f := findings{Details: []string{}}
	detail := func(format string, args ...any) { f.Details = append(f.Details, fmt.Sprintf(format, args...)) }
	switch r.Kind {
	case identify.StillLife:
		f.Verdict = "Still life"
	case identify.Oscillator:
		f.Verdict = "Oscillator"
		detail("Period %s, with %s", n(r.Period), cellRange(r))
	case identify.Spaceship:
		f.Verdict = "Spaceship"
		detail("Period %s, with %s", n(r.Period), cellRange(r))
		detail("Speed %s, by (%d, %d) each period", r.Speed, r.Displacement.X, r.Displacement.Y)
	case identify.Dies:
		f.Verdict = "Dies after " + plural(r.Lifespan, "generation")
		detail("Peaks at %s", plural(r.PeakPopulation, "cell"))
	case identify.Settles:
		f.Verdict = "Settles after " + plural(r.Lifespan, "generation")
		detail("Peaks at %s and ends with %s", plural(r.PeakPopulation, "cell"), n(r.FinalPopulation))
	case identify.Grows:
		f.Verdict = "Grows for ever"
		detail("Gains %.6g cells every %s", r.Growth, plural(r.Period, "generation"))
	case identify.Unknown:
		f.Verdict = "Unknown after " + plural(r.Generations, "generation")
		detail("Reason: %s", r.Reason)
	}
	if r.Name != "" {
		f.Verdict += ": " + r.Name
	}
	if r.Kind.Recurs() && r.Apgcode != "" {
		detail("apgcode %s", text.Truncate(r.Apgcode, maxCode))
	}
	for _, o := range r.Objects {
		f.Objects = append(f.Objects, object{cmp.Or(o.Name, text.Truncate(o.Apgcode, maxCode)), n(o.Count)})
	}
	return f
}

func cellRange(r *identify.Result) string {
	if r.MinPopulation == r.MaxPopulation {
		return plural(r.MaxPopulation, "cell")
	}
	return count.FormatInt(r.MinPopulation) + " to " + plural(r.MaxPopulation, "cell")
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count.FormatInt(n) + " " + noun
}
