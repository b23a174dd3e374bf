//! The name of this library's file. The interface cannot set the game, so that name chooses it.

use std::path::Path;
use std::sync::LazyLock;

use boardcount::draughts::Variant;

/// The games that CheckerBoard can show, besides English.
const OTHER_GAMES: [&str; 4] = ["italian", "spanish", "russian", "brazilian"];

/// The file's name in lower case, without its folder and ending.
pub static NAME: LazyLock<String> = LazyLock::new(|| {
    Path::new(&path().unwrap_or_default()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
});

pub static VARIANT: LazyLock<Variant> = LazyLock::new(|| {
    let game = OTHER_GAMES.into_iter().find(|game| NAME.contains(game));
    game.unwrap_or("english").parse().expect("each of these is a variant")
});

#[cfg(unix)]
fn path() -> Option<String> {
    let mut found = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: on success `dladdr` has filled in `found`, whose name is a C string that lasts as long as the library.
    unsafe {
        (libc::dladdr(path as *const _, found.as_mut_ptr()) != 0)
            .then(|| std::ffi::CStr::from_ptr(found.assume_init().dli_fname).to_string_lossy().into_owned())
    }
}

#[cfg(windows)]
fn path() -> Option<String> {
    use windows_sys::Win32::System::LibraryLoader::{
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS as FROM_ADDRESS,
        GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT as UNCHANGED_REFCOUNT, GetModuleFileNameW, GetModuleHandleExW,
    };
    const LONGEST_PATH: u32 = 1 << 15;
    let (mut module, mut name) = (std::ptr::null_mut(), vec![0; LONGEST_PATH as usize]);
    // SAFETY: with these flags the second argument is any address in the module, and `name` has the given length.
    let length = unsafe {
        (GetModuleHandleExW(FROM_ADDRESS | UNCHANGED_REFCOUNT, path as *const _, &mut module) != 0)
            .then(|| GetModuleFileNameW(module, name.as_mut_ptr(), LONGEST_PATH))
    }?;
    Some(String::from_utf16_lossy(&name[..length as usize]))
}
