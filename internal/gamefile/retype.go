package gamefile

import (
	"reflect"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// Retype stores each of a file's [Mistypes] in the type that the engine reads,
// where the value is a number or a name that fits it. It returns how many.
func Retype(file *gff.File) (count int) {
	for _, m := range Mistypes(file) {
		if value, ok := convert(m.in.Value(m.Label), m.want); ok {
			m.in.Set(m.Label, value)
			count++
		}
	}
	return count
}

func convert(value, like gff.Value) (gff.Value, bool) {
	from, to := reflect.ValueOf(value), reflect.ValueOf(like)
	isNumber := func(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }
	switch {
	case from.Kind() == reflect.String && to.Kind() == reflect.String:
		_, isResRef := like.(gff.ResRef)
		return from.Convert(to.Type()).Interface().(gff.Value), !isResRef || from.Len() <= res.MaxNameLength
	case isNumber(from) && isNumber(to):
		converted := from.Convert(to.Type())
		return converted.Interface().(gff.Value), to.CanFloat() || converted.Convert(from.Type()).Equal(from)
	}
	return nil, false
}
