//! The committed C header is the one that the source generates.

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/boardcount.h"));

#[test]
fn the_committed_header_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/boardcount.h");
    if std::env::var_os("BOARDCOUNT_UPDATE_HEADER").is_some() {
        std::fs::write(path, GENERATED).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(GENERATED.lines()), "stale: rerun this test with BOARDCOUNT_UPDATE_HEADER=1");
}

#[test]
fn the_header_and_the_library_have_the_crates_version() {
    for (part, number) in ["MAJOR", "MINOR", "PATCH"].into_iter().zip(boardcount::VERSION.split('.')) {
        assert!(GENERATED.contains(&format!("#define BOARDCOUNT_VERSION_{part} {number}\n")));
    }
    // SAFETY: the version is a static C string.
    let version = unsafe { std::ffi::CStr::from_ptr(boardcount::capi::status::boardcount_version()) };
    assert_eq!(version.to_str(), Ok(boardcount::VERSION));
}
