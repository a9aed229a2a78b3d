package tab

import (
	"image"
	"regexp"

	"github.com/life/life/internal/text"
)

// What the page and the server say to each other. web/page/protocol.js is the other half,
// and describes the fields.

// A Command comes from the page. Op says which other fields count.
type Command struct {
	ID int    `json:"id"` // 0 if no reply is wanted
	Op string `json:"op"`

	Text    string  `json:"text"`
	X       int     `json:"x"`
	Y       int     `json:"y"`
	Steps   int     `json:"steps"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Density float64 `json:"density"`
	Margins Margins `json:"margins"`

	State     uint8      `json:"state"` // that a brush draws; 0 stands for 1
	Brush     string     `json:"brush"`
	Continues bool       `json:"continues"`
	Origin    [2]string  `json:"origin"`
	Cells     [][2]int16 `json:"cells"`
	Corner    [2]string  `json:"corner"`
}

// Margins are the pixels along each edge of the screen that toolbars cover.
type Margins struct {
	Top    int `json:"top"`
	Right  int `json:"right"`
	Bottom int `json:"bottom"`
	Left   int `json:"left"`
}

// About gives the words that came with the pattern.
type About struct {
	Type     string `json:"type"`
	Name     string `json:"name"`
	Comments string `json:"comments"`
}

// A FrameHeader opens a frame, which is a binary message: the length of the header's JSON
// in four bytes, the JSON, and the shades.
type FrameHeader struct {
	Status Status `json:"status"`
	View   View   `json:"view"`
}

// Status holds the figures and the state of the controls.
type Status struct {
	Generation string    `json:"generation"`
	Population string    `json:"population"`
	Size       [2]string `json:"size"`
	Rule       string    `json:"rule"`
	Engine     string    `json:"engine"`
	Speed      string    `json:"speed"`
	Playing    bool      `json:"playing"`
	Following  bool      `json:"following"`
	CanUndo    bool      `json:"canUndo"`
	CanRedo    bool      `json:"canRedo"`
	Loads      int       `json:"loads"`
	Edits      int       `json:"edits"`
	Identified int       `json:"identified,omitempty"`
	Target     string    `json:"target,omitempty"`
	Reached    string    `json:"reached,omitempty"`
	Error      string    `json:"error,omitempty"`
}

// A View says where a frame's shades go on the screen.
type View struct {
	Origin     [2]string      `json:"origin"`
	Offset     [2]int         `json:"offset"`
	Shrink     int            `json:"shrink"`
	SquareSize int            `json:"squareSize"`
	Scale      string         `json:"scale"`
	Patch      Area           `json:"patch"`
	Grid       *Area          `json:"grid,omitempty"`
	OutOfSight bool           `json:"outOfSight,omitempty"`
	Palette    *Palette       `json:"palette,omitempty"`
	Selection  *SelectionView `json:"selection,omitempty"`
	Float      *FloatView     `json:"float,omitempty"`
}

// A Palette is for a rule with colours of its own. The board's shades are then indices of Colours.
type Palette struct {
	Colours []string `json:"colours"`
	Names   []string `json:"names"` // one for each state
}

// A SelectionView gives the selection's pixels, and its size in cells.
type SelectionView struct {
	Box  Area      `json:"box"`
	Size [2]string `json:"size"`
}

// A FloatView gives the pixels of a floating pattern, and the squares whose shades follow the board's.
type FloatView struct {
	Box   Area `json:"box"`
	Patch Area `json:"patch"`
}

// An Area is a rectangle of pixels or squares.
type Area struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func areaOf(r image.Rectangle) Area { return Area{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// A BuiltIn is a pattern on offer, with a picture of one pixel a cell.
type BuiltIn struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Shades  []byte `json:"shades"`
}

// Findings are the answer to Identify, in words.
type Findings struct {
	Verdict string   `json:"verdict"`
	Details []string `json:"details"`
	Objects []Object `json:"objects"`
}

// An Object is one sort of thing that a pattern leaves.
type Object struct {
	Name  string `json:"name"`
	Count string `json:"count"`
}

// Describe returns an error as a line short enough for the page, or "" for nil.
func Describe(err error) string {
	if err == nil {
		return ""
	}
	return asMessage(err.Error())
}

// flagAdvice ends some messages of package format. The page has no flags, so it cannot be followed there.
var flagAdvice = regexp.MustCompile(`; [^;]*--(from|alive)\b[^;]*`)

func asMessage(words string) string {
	return text.Truncate(text.Printable(flagAdvice.ReplaceAllString(words, "")), 500)
}
