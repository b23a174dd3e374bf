//! Go in the C API.
