//! Sizes and amounts of memory as people type them.

use boardcount::{Bytes, Size};

#[test]
fn sizes() {
    for text in ["12x10", "12X10", " 12 x 10 ", "12×10"] {
        assert_eq!(text.parse(), Ok(Size::new(12, 10)));
    }
    for text in ["", "0", "3x0", "x4", "3x4x5", "-3", "99999999999999999999999x2", "nine"] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains("not a board size"), "{text}");
    }
}

#[test]
fn amounts_of_memory() {
    for text in ["512M", "512m", "512 MB", "512MiB", "0.5G", "536870912"] {
        assert_eq!(text.parse(), Ok(Bytes(512 << 20)), "{text}");
    }
    assert_eq!("0".parse(), Ok(Bytes(0)));
    assert!("256".parse::<Bytes>().unwrap_err().to_string().contains("no unit"));
    for text in ["", "G", "-1G", "1Q", "nan", "inf"] {
        assert!(text.parse::<Bytes>().is_err(), "{text}");
    }
}
