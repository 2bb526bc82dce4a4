//! Hints to the processor and the system about large tables. They change only the speed.

use std::ops::{Deref, DerefMut, Range};
use std::thread::JoinHandle;

/// If not, [`prefetch`] does nothing, and an address is not worth working out for it.
pub const CAN_PREFETCH: bool = cfg!(target_arch = "x86_64");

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

/// An array that only grows, and has another core fetch the memory for its spare room. Where little is
/// computed for each item, the system's clearing of new pages is a quarter of the time.
///
/// The array's memory neither moves nor goes while a fetch is under way.
pub struct FetchedVec<T> {
    items: Vec<T>,
    fetch: Option<JoinHandle<()>>,
}

impl<T> FetchedVec<T> {
    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }

    /// Makes room for `more` items, in huge pages if that is large.
    pub fn reserve(&mut self, more: usize) {
        if self.items.capacity() - self.items.len() < more {
            self.await_fetch();
            reserve_huge(&mut self.items, more);
        }
    }

    /// Appends `count` copies of `item`.
    pub fn extend_with(&mut self, count: usize, item: T)
    where
        T: Clone,
    {
        self.reserve(count);
        self.items.resize(self.items.len() + count, item);
    }

    /// Starts to fetch the memory for those of `indices` that there is room for.
    #[cfg_attr(target_os = "linux", expect(unsafe_code))]
    pub fn fetch_ahead(&mut self, indices: Range<usize>) {
        self.await_fetch();
        let bytes = indices.end.min(self.capacity()).saturating_sub(indices.start) * size_of::<T>();
        let address = self.items.as_mut_ptr().wrapping_add(indices.start).addr();
        #[cfg(target_os = "linux")]
        if bytes > 0 {
            let offset = offset_in_page(address);
            // SAFETY: the pages are those of the array, which waits for this thread before it gives
            // them up. The advice alters no contents, and before Linux 5.14 it is refused.
            let fetch = move || unsafe {
                let start = std::ptr::without_provenance_mut(address - offset);
                libc::madvise(start, offset + bytes, libc::MADV_POPULATE_WRITE);
            };
            self.fetch = std::thread::Builder::new().stack_size(64 << 10).spawn(fetch).ok();
        }
        let _ = (address, bytes);
    }

    fn await_fetch(&mut self) {
        if let Some(fetch) = self.fetch.take() {
            // The thread makes one call to the system, and cannot panic.
            let _ = fetch.join();
        }
    }
}

impl<T> Default for FetchedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), fetch: None }
    }
}

impl<T> Deref for FetchedVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for FetchedVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T> Drop for FetchedVec<T> {
    fn drop(&mut self) {
        self.await_fetch();
    }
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[test]
    fn an_array_waits_for_its_fetch_before_it_moves_or_goes() {
        type Change = fn(FetchedVec<u32>) -> Option<FetchedVec<u32>>;
        let changes: [Change; 2] = [
            |_| None,
            |mut array| {
                array.extend_with(1 << 20, 7);
                Some(array)
            },
        ];
        for change in changes {
            let is_done = Arc::new(AtomicBool::new(false));
            let flag = is_done.clone();
            let slow = std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(20));
                flag.store(true, SeqCst);
            });
            let _kept = change(FetchedVec { items: vec![1], fetch: Some(slow) });
            assert!(is_done.load(SeqCst));
        }
    }
}
