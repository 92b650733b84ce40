package bot

import (
	"bytes"
	"encoding/json"
	"reflect"
)

// A snowflake is an ID in Discord's JSON. The documentation promises text, but a number has been seen in its place.
type snowflake int64

func (s *snowflake) UnmarshalJSON(raw []byte) error {
	digits := string(bytes.Trim(raw, `"`))
	*s = snowflake(parseID(digits))
	if *s == 0 && digits != "" && digits != "0" && digits != "null" {
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[snowflake]()} // to which the decoder adds the path
	}
	return nil
}

// An optional is a field that an answer can do without. If its JSON has an unexpected type, it keeps whatever part
// could be read, and the rest of the object is read as usual.
type optional[T any] struct {
	Value   T
	Misread bool // its JSON had an unexpected type
}

func (o *optional[T]) UnmarshalJSON(raw []byte) error {
	o.Misread = json.Unmarshal(raw, &o.Value) != nil
	return nil
}
