//! The tables that release 0.1.0 wrote, which every later build must open.

use boardcount::Control;
use boardcount::draughts::endgame::Tables;
use boardcount::draughts::{Colouring, Kings};

use crate::common::data_path;
use crate::oracle::check_table;
use crate::variant;

#[test]
fn every_released_table_opens_and_holds_the_right_values() {
    let mut short_kings = variant("international", "6x6");
    short_kings.rules.kings = Kings::Short;
    let variants = [
        variant("international", "6x6"),
        variant("international", "6x6").with_colouring(Colouring::Opposite),
        variant("international", "7x7").with_colouring(Colouring::Opposite),
        short_kings,
        variant("breakthrough", "4x6"),
        variant("czech", "6x6"),
        variant("english", "3x26"),
        variant("frisian", "6x5"),
        variant("italian", "4x5"),
        variant("killer", "6x6"),
        variant("losing", "4x5"),
        variant("pool", "6x6"),
        variant("russian", "5x4"),
        variant("spanish", "6x6"),
        variant("thai", "6x6"),
        variant("turkish", "4x3"),
    ];
    let folder = data_path("endgame/version-1");
    let (tables, mut checked) = (Tables::open(&folder).unwrap(), 0);
    for variant in variants {
        for report in tables.check(variant, &Control::new()).unwrap() {
            check_table(&tables, variant, &report);
            checked += 1;
        }
    }
    assert_eq!(checked, folder.read_dir().unwrap().count());
}

#[test]
fn a_distance_table_has_the_bytes_that_were_released() {
    let folder = tempfile::tempdir().unwrap();
    crate::build(&Tables::open(&folder).unwrap(), variant("international", "6x6"), "MvM");
    for name in ["KvK", "KvM", "MvM"].map(|material| format!("international-6x6-{material}.table")) {
        let [built, released] =
            [folder.path().into(), data_path("endgame/version-1")].map(|folder| std::fs::read(folder.join(&name)));
        assert!(built.unwrap() == released.unwrap(), "{name}");
    }
}
