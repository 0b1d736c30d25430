package game

import "golang.org/x/sys/windows/registry"

// readRegistry returns a value from each place in which installers put it.
func readRegistry(path, name string) []string {
	var values []string
	for _, root := range []registry.Key{registry.LOCAL_MACHINE, registry.CURRENT_USER} {
		for _, view := range []uint32{registry.WOW64_32KEY, registry.WOW64_64KEY} {
			key, err := registry.OpenKey(root, `SOFTWARE\`+path, registry.QUERY_VALUE|view)
			if err != nil {
				continue
			}
			if value, _, err := key.GetStringValue(name); err == nil {
				values = append(values, value)
			}
			key.Close()
		}
	}
	return values
}
