//! Keeping the C library's allocator within a cap on the address space.

/// glibc sets 64M of addresses aside for each thread's heap. Under `ulimit -v` a few threads would take them all.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn share_heaps_if_capped() {
    let mut cap = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `cap` is a valid place for the answer, and no other thread has started.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_AS, &mut cap) == 0 && cap.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn share_heaps_if_capped() {}
