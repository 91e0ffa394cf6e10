//! The two clocks that the standard library lacks.

pub use platform::{process_cpu_time, uptime};

#[cfg(unix)]
mod platform {
    use std::time::Duration;

    use rustix::time::{ClockId, clock_gettime};

    fn read(clock: ClockId) -> Duration {
        clock_gettime(clock).try_into().unwrap_or_default()
    }

    /// Time since the system started, sleep included.
    pub fn uptime() -> Duration {
        read(cfg_select! {
            target_os = "linux" => ClockId::Boottime,
            _ => ClockId::Monotonic,
        })
    }

    /// The processor time of all our threads, the driver's too.
    pub fn process_cpu_time() -> Duration {
        read(ClockId::ProcessCPUTime)
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod platform {
    use std::time::Duration;

    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::Media::timeGetTime;
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

    /// The very clock that the original demo reads.
    pub fn uptime() -> Duration {
        // SAFETY: it takes no arguments and cannot fail.
        Duration::from_millis(unsafe { timeGetTime() }.into())
    }

    /// The processor time of all our threads, the driver's too.
    pub fn process_cpu_time() -> Duration {
        let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: all four pointers are to live values.
        unsafe {
            GetProcessTimes(GetCurrentProcess(), &mut created, &mut exited, &mut kernel, &mut user)
        };
        let ticks = |t: FILETIME| u64::from(t.dwHighDateTime) << 32 | u64::from(t.dwLowDateTime);
        Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
    }
}
