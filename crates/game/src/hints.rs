//! Hints to the processor and the system about large tables. They change only the speed.

/// Starts loading `value` into the cache, so that several misses overlap.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads nothing into the program.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// Asks for a large array to be held in huge pages, which spares most page faults and most misses
/// in address translation.
#[cfg_attr(target_os = "linux", expect(unsafe_code))]
pub fn prefer_huge_pages<T>(array: &mut Vec<T>) {
    let bytes = array.capacity() * size_of::<T>();
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        let offset = offset_in_page(array.as_ptr().addr());
        // SAFETY: this advice alters no contents and no access rights, whatever the range. If the
        // system refuses it, nothing has changed.
        unsafe {
            libc::madvise(
                array.as_mut_ptr().wrapping_byte_sub(offset).cast(),
                offset + bytes,
                libc::MADV_HUGEPAGE,
            )
        };
    }
    let _ = bytes;
}

/// Has another core fetch the memory for some of an array's spare room. Where little is computed for
/// each item, the system's clearing of new pages is a quarter of the time.
#[cfg_attr(target_os = "linux", expect(unsafe_code))]
pub fn fetch_ahead<T>(array: &mut Vec<T>, items: std::ops::Range<usize>) {
    let bytes = (items.end.min(array.capacity()).saturating_sub(items.start)) * size_of::<T>();
    let address = array.as_mut_ptr().wrapping_add(items.start).addr();
    #[cfg(target_os = "linux")]
    if bytes > 0 {
        let offset = offset_in_page(address);
        // SAFETY: this advice alters no contents and no access rights, so it does no harm even if the
        // array has moved or gone by then. Before Linux 5.14 it is refused.
        let fetch = move || unsafe {
            let start = std::ptr::without_provenance_mut(address - offset);
            libc::madvise(start, bytes, libc::MADV_POPULATE_WRITE)
        };
        let _ = std::thread::Builder::new().stack_size(64 << 10).spawn(fetch);
    }
    let _ = (address, bytes);
}

/// Advice must start where a page does.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn offset_in_page(address: usize) -> usize {
    // SAFETY: it only reads a setting of the system.
    address % unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.max(1) as usize
}

/// Makes room in a large array that grows by pushing.
#[inline]
pub fn reserve_huge<T>(array: &mut Vec<T>, more: usize) {
    if array.capacity() - array.len() < more {
        array.reserve(more);
        prefer_huge_pages(array);
    }
}

/// A large array of `items`.
pub fn collect_huge<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut array = Vec::new();
    reserve_huge(&mut array, items.len());
    array.extend(items);
    array
}
