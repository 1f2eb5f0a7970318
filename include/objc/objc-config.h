// Build settings that affect the API. Baton has none: STRICT_APPLE_COMPATIBILITY stays undefined,
// as in a default build of libobjc2.
