package web

import "net/http"

// identify says what the generation on show is, or with "?selection" its selected cells.
// The page stops it by dropping the request.
func (t *servedTab) identify(w http.ResponseWriter, r *http.Request) error {
	if err := t.identifying.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer t.identifying.Release(1)

	findings, err := t.Identify(r.Context(), r.URL.Query().Has("selection"))
	if err != nil {
		return err
	}
	return writeJSON(w, findings)
}

// nameObject says what object is at the cell "?x=X&y=Y".
func (t *servedTab) nameObject(w http.ResponseWriter, r *http.Request) error {
	if err := t.naming.Acquire(r.Context(), 1); err != nil {
		return err
	}
	defer t.naming.Release(1)

	name, err := t.NameAt(r.Context(), [2]string{r.URL.Query().Get("x"), r.URL.Query().Get("y")})
	if err != nil {
		return err
	}
	return writeJSON(w, name)
}
