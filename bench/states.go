package main

import "fmt"

// The algorithms of bgolly for rules with more states or a wider range.
const (
	ruleLoader     = "RuleLoader"
	largerThanLife = "Larger than Life"
)

const gollyRules = "/usr/share/golly/Rules/"

// ageing counts cell updates a second under Generations rules, turn about with Life. bgolly is too slow at them to race.
func (b *bench) ageing() (figures []figure, err error) {
	const side, generations, repeats = 2048, 2048, 3
	rules := []struct {
		name, text string
		rates      sample
	}{{"Life", "B3/S23", nil}, {"Brian's Brain", "/2/3", nil}, {"Star Wars", "345/2/4", nil}}
	for range repeats * b.rounds {
		for i, r := range rules {
			rate, err := b.torusRate(r.text, side, generations, 1)
			if err != nil {
				return nil, err
			}
			rules[i].rates = append(rules[i].rates, rate)
		}
	}
	for _, r := range rules[1:] {
		figures = append(figures, figure{
			fmt.Sprintf("%s, dense %dx%[2]d torus, 1 core", r.name, side),
			fmt.Sprintf("%.3g cells a second; %v of Life's", r.rates.median(), r.rates.over(rules[0].rates)),
		})
	}
	return figures, nil
}
