package tab

import (
	"cmp"
	"context"
	"fmt"

	"github.com/life/life/identify"
	"github.com/life/life/internal/count"
	"github.com/life/life/internal/text"
)

// Identify says what the generation on show is.
func (t *Tab) Identify(ctx context.Context) (Findings, error) {
	u := t.Pattern().Universe
	result, err := identify.Identify(ctx, u, identify.Options{})
	if err != nil {
		return Findings{}, err
	}
	f := wordResult(result)
	if generation := u.Generation(); generation.Sign() > 0 {
		f.Details = append(f.Details, "As seen from generation "+count.Short(generation))
	}
	return f, nil
}

func wordResult(r *identify.Result) Findings {
	const maxCode = 120
	n := count.FormatInt[int]
	f := Findings{Details: []string{}}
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
		f.Objects = append(f.Objects, Object{cmp.Or(o.Name, text.Truncate(o.Apgcode, maxCode)), n(o.Count)})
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
