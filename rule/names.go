package rule

import "strings"

// names pairs each folded name with its rule.
var names = [...][2]string{
	{"life", "B3/S23"},
	{"conwayslife", "B3/S23"},
	{"highlife", "B36/S23"},
	{"dayandnight", "B3678/S34678"},
	{"seeds", "B2/S"},
	{"lifewithoutdeath", "B3/S012345678"},
	{"flakes", "B3/S012345678"},
	{"34life", "B34/S34"},
	{"2x2", "B36/S125"},
	{"morley", "B368/S245"},
	{"move", "B368/S245"},
	{"replicator", "B1357/S1357"},
	{"fredkin", "B1357/S02468"},
	{"gnarl", "B1/S1"},
	{"longlife", "B345/S5"},
	{"drylife", "B37/S23"},
	{"dotlife", "B3/S023"},
	{"pedestrianlife", "B38/S23"},
	{"eightlife", "B3/S238"},
	{"honeylife", "B38/S238"},
	{"lowdeath", "B368/S238"},
	{"pseudolife", "B357/S238"},
	{"maze", "B3/S12345"},
	{"mazectric", "B3/S1234"},
	{"coral", "B3/S45678"},
	{"anneal", "B4678/S35678"},
	{"vote", "B5678/S45678"},
	{"amoeba", "B357/S1358"},
	{"diamoeba", "B35678/S5678"},
	{"assimilation", "B345/S4567"},
	{"coagulations", "B378/S235678"},
	{"stains", "B3678/S235678"},
	{"walledcities", "B45678/S2345"},
	{"serviettes", "B234/S"},
	{"persianrug", "B234/S"},
	{"livefreeordie", "B2/S0"},
	{"plowworld", "B378/S012345678"},
	{"antilife", "B0123478/S01234678"},
	{"flock", "B3/S12"},
	{"tlife", "B3/S2-i34q"},
	{"justfriends", "B2-a/S12"},
	{"leaplife", "B2n3/S23-q"},
}

func lookUpName(s string) (spelling string, ok bool) {
	s = strings.Map(func(r rune) rune {
		if strings.ContainsRune("-'’", r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(fold(s), "&", "and"))
	for _, entry := range &names {
		if entry[0] == s {
			return entry[1], true
		}
	}
	return "", false
}

// trimAnnotation removes an ending that adds marked states to a two-state rule.
// What remains of any other name, such as "WireSuper", is still unknown.
func trimAnnotation(s string) string {
	if fold(s) == "stateinvestigator" {
		return "Life"
	}
	for _, ending := range []string{"History", "Super", "Investigator"} {
		if cut := len(s) - len(ending); cut > 0 && strings.EqualFold(s[cut:], ending) {
			return strings.TrimSpace(s[:cut])
		}
	}
	return s
}
