//! How much memory a question may take, if nobody says.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// Half of what the machine or this process's container has, and less if others are using it.
pub fn default_memory_limit() -> Option<u64> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(memory).ok()?;
    let shares = [
        system.total_memory() / 2,
        system.available_memory() / 10 * 9,
        system.cgroup_limits().map_or(0, |limits| limits.total_memory / 2),
        own_cgroup(&mut system).unwrap_or(0) / 2,
        address_space() / 4,
    ];
    shares.into_iter().filter(|&share| share > 0).min()
}

/// A service or a batch job has a limit of its own, within the machine's or the container's.
fn own_cgroup(system: &mut System) -> Option<u64> {
    let process = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux"))?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, nothing);
    Some(system.process(process)?.cgroup_limits()?.total_memory)
}

/// What `ulimit -v` allows, or 0. Growing arrays reserve far more of it than they use.
fn address_space() -> u64 {
    #[cfg(target_os = "linux")]
    return rlimit::Resource::AS.get_soft().unwrap_or(0);
    #[cfg(not(target_os = "linux"))]
    0
}
