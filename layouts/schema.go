package layouts

import _ "embed" // for the schema

//go:embed schema.json
var schemaText string

// Schema returns the JSON Schema of type files, which editors use to complete and check keys.
func Schema() string { return schemaText }
