package provider

var (
	BlockSchema = providerSchema
	Configure   = configure
)
