package web

import "image"

// What the page and the server say to each other. page/protocol.js is the other half, and
// describes the fields. Both come from one binary, so the protocol is free to change.

// A command comes from the page. Op says which other fields count.
type command struct {
	ID int    `json:"id"` // 0 if no reply is wanted
	Op string `json:"op"`

	Text    string  `json:"text"`
	X       int     `json:"x"`
	Y       int     `json:"y"`
	Steps   int     `json:"steps"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Density float64 `json:"density"`

	Brush     string     `json:"brush"`
	Continues bool       `json:"continues"`
	Origin    [2]string  `json:"origin"`
	Cells     [][2]int16 `json:"cells"`
}

type hello struct {
	Type        string `json:"type"`
	Tab         string `json:"tab"`
	UploadBytes int    `json:"uploadBytes"`
	FillSide    int    `json:"fillSide"`
	ScreenSide  int    `json:"screenSide"`
}

type about struct {
	Type     string `json:"type"`
	Name     string `json:"name"`
	Comments string `json:"comments"`
}

type reply struct {
	Type  string `json:"type"`
	ID    int    `json:"id"`
	Error string `json:"error,omitempty"`
}

// A frame is a binary message: the length of this header's JSON in four bytes, the JSON, and the shades.
type frameHeader struct {
	Status status `json:"status"`
	View   view   `json:"view"`
}

type status struct {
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
	Target     string    `json:"target,omitempty"`
	Reached    string    `json:"reached,omitempty"`
	Error      string    `json:"error,omitempty"`
}

type view struct {
	Origin     [2]string `json:"origin"`
	Offset     [2]int    `json:"offset"`
	Shrink     int       `json:"shrink"`
	SquareSize int       `json:"squareSize"`
	Scale      string    `json:"scale"`
	Patch      area      `json:"patch"`
	Grid       *area     `json:"grid,omitempty"`
}

type area struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func areaOf(r image.Rectangle) area { return area{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

type builtIn struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Shades  []byte `json:"shades"`
}

type findings struct {
	Verdict string   `json:"verdict"`
	Details []string `json:"details"`
	Objects []object `json:"objects"`
}

type object struct {
	Name  string `json:"name"`
	Count string `json:"count"`
}
