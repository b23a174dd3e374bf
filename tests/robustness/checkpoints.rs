//! Checkpoints whose checksums are right, but whose numbers no run has written.

use boardcount::go::{self, Board, CountOptions};
use boardcount::{BigUint, Control, ErrorKind, Result, Size};

/// The first step of the count of 5x6 leaves one array, of one plane.
const LAP: [u32; 6] = [2, 1, 1, 1, 16, 0];
const PLANE: [u32; 16] = [1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Resumes that count from a file with `results` of the sections that follow its heading.
fn resume_go(results: u32, sections: &[&[u32]]) -> Result<BigUint> {
    let board = [&[5, 6][..], &[0; 30]].concat();
    let mut file = b"boardcount go\r\n\x1a".to_vec();
    for words in [&[1][..], &board, &[1, 0, 2, results]].iter().chain(sections) {
        let start = file.len();
        file.extend((words.len() as u64).to_le_bytes());
        file.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        file.extend(crc32fast::hash(&file[start..]).to_le_bytes());
    }
    let (folder, mut options) = (tempfile::tempdir().unwrap(), CountOptions::default());
    std::fs::write(folder.path().join("go-count.checkpoint"), file).unwrap();
    options.checkpoint = Some(folder.path().into());
    Ok(go::count_with(&Board::new(Size::new(5, 6))?, &options, &Control::new())?.legal)
}

#[track_caller]
fn assert_refused(result: Result<BigUint>) {
    let error = result.unwrap_err();
    assert!(error.kind() == ErrorKind::CorruptFile && error.to_string().contains("go-count.checkpoint"), "{error}");
}

#[test]
fn a_go_sweep_that_its_route_cannot_have_left_is_refused() {
    assert_eq!(resume_go(0, &[&[], &LAP, &PLANE]), Ok(93_332_304_864_173u64.into()));
    assert_refused(resume_go(0, &[&[], &LAP[..3]]));
    for (field, value) in [(0, 0), (1, 0), (2, 0), (2, 3), (2, 1000), (3, 0), (3, 2), (4, 0), (5, 1)] {
        let mut lap = LAP;
        lap[field] = value;
        assert_refused(resume_go(0, &[&[], &lap, &PLANE]));
    }
}

#[test]
fn impossible_go_results_are_refused() {
    assert_refused(resume_go(0, &[&[1, 2, 3], &[]]));
    assert_refused(resume_go(1, &[&[1, 2, 3], &[], &[]]));
}
