//! What this process may use of the machine. Asking is slow, so each answer is kept.

use once_cell::sync::Lazy;

/// Assumed where the system does not say.
const UNKNOWN_MEMORY: u64 = 4 << 30;

pub(super) fn cores() -> usize {
    static CORES: Lazy<usize> = Lazy::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The physical memory, or the process's own limit if that is lower.
pub(super) fn memory() -> u64 {
    static MEMORY: Lazy<u64> = Lazy::new(|| memory_limits().min().unwrap_or(UNKNOWN_MEMORY).min(isize::MAX as u64));
    *MEMORY
}

#[cfg(unix)]
fn memory_limits() -> impl Iterator<Item = u64> {
    // SAFETY: sysconf takes no pointers.
    let (pages, page_size) = unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    let physical = (pages > 0 && page_size > 0).then(|| pages as u64 * page_size as u64);
    let process_limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().filter_map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` is a valid place for the answer.
        let known = unsafe { libc::getrlimit(resource, &mut limit) } == 0;
        known.then_some(limit.rlim_cur as _)
    });
    physical.into_iter().chain(process_limits).chain(control_group_limits())
}

/// Containers and batch schedulers limit memory on the process's control group, or on one above it.
#[cfg(unix)]
fn control_group_limits() -> Vec<u64> {
    use std::{fs, path::Path};
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let read =
            |group: &Path| fs::read_to_string(Path::new(root).join(group).join(file)).ok()?.trim().parse::<u64>().ok();
        limits.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(read));
    }
    limits
}

#[cfg(windows)]
fn memory_limits() -> impl Iterator<Item = u64> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
    let mut status = MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: `status` is a valid place for the answer, with its length set.
    let known = unsafe { GlobalMemoryStatusEx(&mut status) } != 0;
    known.then_some(status.ullTotalPhys).into_iter()
}

#[cfg(not(any(unix, windows)))]
fn memory_limits() -> impl Iterator<Item = u64> {
    std::iter::empty()
}
