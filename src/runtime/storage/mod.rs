//! Stored files: checkpoints and endgame tables. Every failure names its path.
//!
//! On a target without a file system each call fails with an I/O error.

mod folder;
mod read;
pub(crate) mod sections;
mod write;

pub(crate) use folder::{CheckpointFolder, FolderLock, absolute_path, create_folder, existing_folder, list_folder};
pub(crate) use read::{FileStamp, StoredFile};
pub(crate) use write::{remove_file, rename, write_atomically};
