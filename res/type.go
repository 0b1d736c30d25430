package res

import "strconv"

// A Type is the number by which archives tell kinds of resource apart. A
// number without a name here is kept, and prints as itself.
type Type uint16

// The types that kotorkit handles by name.
const (
	TGA   Type = 3
	WAV   Type = 4
	TXT   Type = 10
	MDL   Type = 2002
	NSS   Type = 2009
	NCS   Type = 2010
	MOD   Type = 2011
	ARE   Type = 2012
	IFO   Type = 2014
	WOK   Type = 2016
	TwoDA Type = 2017
	TXI   Type = 2022
	GIT   Type = 2023
	UTI   Type = 2025
	UTC   Type = 2027
	DLG   Type = 2029
	UTT   Type = 2032
	DDS   Type = 2033
	UTS   Type = 2035
	UTE   Type = 2040
	UTD   Type = 2042
	UTP   Type = 2044
	UTM   Type = 2051
	DWK   Type = 2052
	PWK   Type = 2053
	SAV   Type = 2057
	UTW   Type = 2058
	PNG   Type = 2110 // in kits and projects only: the engine has no such type
	LYT   Type = 3000
	VIS   Type = 3001
	PTH   Type = 3003
	LIP   Type = 3004
	TPC   Type = 3007
	MDX   Type = 3008
)

var extensions = map[Type]string{
	0: "res", 1: "bmp", TGA: "tga", WAV: "wav", 7: "ini", 8: "mp3", TXT: "txt",
	MDL: "mdl", NSS: "nss", NCS: "ncs", MOD: "mod", ARE: "are", IFO: "ifo", 2015: "bic",
	WOK: "wok", TwoDA: "2da", 2018: "tlk", TXI: "txi", GIT: "git", 2024: "bti", UTI: "uti",
	2026: "btc", UTC: "utc", DLG: "dlg", 2030: "itp", UTT: "utt", DDS: "dds", UTS: "uts",
	2036: "ltr", 2037: "gff", 2038: "fac", UTE: "ute", UTD: "utd", UTP: "utp", 2047: "gui",
	UTM: "utm", DWK: "dwk", PWK: "pwk", 2056: "jrl", SAV: "sav", UTW: "utw", 2059: "4pc",
	2060: "ssf", 2061: "hak", 2063: "bik", PNG: "png", LYT: "lyt", VIS: "vis", 3002: "rim", PTH: "pth",
	LIP: "lip", 3006: "txb", TPC: "tpc", MDX: "mdx", 9997: "erf", 9998: "bif", 9999: "key",
}

var typeByExtension = func() map[string]Type {
	types := make(map[string]Type, len(extensions))
	for t, ext := range extensions {
		types[ext] = t
	}
	return types
}()

// TypeOf returns the type with this file extension, given without the dot and
// in any letter case.
func TypeOf(ext string) (Type, bool) {
	t, ok := typeByExtension[Fold(ext)]
	return t, ok
}

// String returns the type's file extension, without the dot.
func (t Type) String() string {
	if ext, ok := extensions[t]; ok {
		return ext
	}
	return strconv.Itoa(int(t))
}
