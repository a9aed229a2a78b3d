package format

import (
	"bytes"
	"errors"
	"maps"
	"strings"

	"github.com/life/life/internal/family"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// A pattern may carry its rule file: an RLE after its "!", as in Golly, and a
// macrocell file before its nodes, with ruleLineMark at the start of each line.
const (
	ruleFileMark = "@RULE"
	ruleLineMark = "#@"
)

// A parsedRule saves building a table's tree again for each pattern of a stream.
type parsedRule struct {
	text string
	rule rule.Rule
}

// parseRule returns the rule that the file names.
func (r *reader) parseRule() (rule.Rule, error) {
	if r.lastRule.text == r.ruleText {
		return r.lastRule.rule, nil
	}
	var l rule.Loader
	if r.options.Rules != nil {
		l = *r.options.Rules
	}
	if len(r.ruleFiles) > 0 {
		given := l.Files
		l.Files = map[string]string{}
		maps.Copy(l.Files, given)
		maps.Copy(l.Files, r.ruleFiles)
	}
	parsed, err := l.Parse(r.ruleText)
	if err == nil {
		r.lastRule = parsedRule{r.ruleText, parsed}
	}
	return parsed, err
}

func (r *reader) ruleName() string {
	name, _, _ := strings.Cut(r.ruleText, ":")
	return trim(name)
}

// carry makes text the file of the pattern's rule, unless it is empty.
func (r *reader) carry(text string) {
	if name := family.FileName(r.ruleName()) + ".rule"; text != "" && r.ruleFiles[name] != text {
		if r.ruleFiles = maps.Clone(r.ruleFiles); r.ruleFiles == nil { // The patterns of a zip share theirs.
			r.ruleFiles = map[string]string{}
		}
		r.ruleFiles[name], r.lastRule = text, parsedRule{}
	}
}

// ruleMayFollow reports whether an RLE's header leaves its states open until a rule file after the cells has been looked for.
func (r *reader) ruleMayFollow(ruleErr error) bool {
	name := r.ruleName()
	spelledOut := name == "" || strings.Contains(name, "/") || strings.EqualFold(name, "Life") || r.states.ending != ""
	return r.options.Rule == nil && (ruleErr != nil || !spelledOut)
}

// findRuleFile goes from an RLE's "!" to a line that starts the file of its rule, if that comes before any other pattern.
func (r *reader) findRuleFile() bool {
	head, offset := r.probe().head, 0
	for line := range bytes.Lines(head) {
		if name, ok := bytes.CutPrefix(line, []byte(ruleFileMark)); ok && string(trim(name)) == r.ruleName() {
			r.skip(offset)
			return true
		}
		if startsRLE(line) {
			break
		}
		offset += len(line)
	}
	return false
}

func startsRLE(line []byte) bool {
	size, isHeader := cutRLEHeaderStart(line)
	return isHeader && span(size, isDigit) > 0 || hasPrefix(line, "#CXRLE")
}

// readRuleFile reads up to the next pattern or the end, and settles the rule again.
func (r *reader) readRuleFile() error {
	var text strings.Builder
	firstLine := r.lineNumber()
	// The free text before the first section may show a pattern of its own.
	for inSection := false; ; r.skip(1) {
		line := r.peekLine(0)
		if inSection && (startsRLE(line) || r.commentsLeadToRLE()) {
			break
		}
		inSection = inSection || text.Len() > 0 && hasPrefix(line, "@")
		if err := addRuleLine(&text, string(r.line())); err != nil {
			return err
		}
		if _, more := r.next(); !more {
			break
		}
	}
	r.carry(text.String())
	err := r.settleRule()
	if fault, ok := errors.AsType[*family.FileError](err); ok && fault.File == family.FileName(r.ruleName())+".rule" {
		return atLine(firstLine+fault.Line-1, fault.Err)
	}
	return err
}

// commentsLeadToRLE reports whether the unread text is the name or the comments of another pattern, and not those of a table.
func (r *reader) commentsLeadToRLE() bool {
	const mostLines = 100
	for offset, lines := 0, 0; lines < mostLines; lines++ {
		line := r.peekLine(offset)
		if !hasPrefix(line, "#N") && !hasPrefix(line, "#O") && !hasPrefix(line, "#C") {
			return startsRLE(line)
		}
		offset += len(line) + 1
	}
	return false
}

func addRuleLine(text *strings.Builder, line string) error {
	if text.WriteString(line + "\n"); text.Len() > family.LargestFile {
		return errRuleFileTooLong
	}
	return nil
}

var errRuleFileTooLong = memory.Limitf("a rule file is longer than the limit of %d MiB", family.LargestFile>>20)

// asMacrocellLines marks each line of a rule file.
func asMacrocellLines(ruleFile string) string {
	var text strings.Builder
	for line := range strings.Lines(ruleFile) {
		text.WriteString(ruleLineMark + line)
	}
	return text.String()
}
