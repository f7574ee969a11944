"""Every key of a Firecracker config, and what posture makes of it."""

from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, rows

_NAME = inert("it is only a name")
_RATE_LIMITER = judged(rows("bandwidth ops", judged(rows("size one_time_burst refill_time", judged()))))
_CPU_TEMPLATE = blocks_confirmation((), "changes which features of the CPU the guest sees")
FIRECRACKER_KEYS: Table = {
    "boot-source": judged(
        rows("kernel_image_path initrd_path boot_args", inert("it is the guest's own kernel"))
    ),
    **rows("logger metrics serial serial-config", inert("it says where the monitor writes its own output")),
    "cpu-config": _CPU_TEMPLATE,
    "machine-config": judged(
        {
            **rows("vcpu_count mem_size_mib smt ht_enabled", judged()),
            **rows("track_dirty_pages huge_pages", inert("it says how the guest's memory is kept")),
            "cpu_template": _CPU_TEMPLATE,
            "gdb_socket_path": blocks_confirmation((), "adds a debugger to the monitor"),
        }
    ),
    "drives": judged(
        {
            **rows("is_root_device is_read_only path_on_host socket", judged()),
            **rows("drive_id partuuid", _NAME),
            **rows("cache_type io_engine", inert("it says how the same disk is read and written")),
            "rate_limiter": _RATE_LIMITER,
        }
    ),
    "pmem": judged(
        {**rows("root_device read_only path_on_host", judged()), "id": _NAME, "rate_limiter": _RATE_LIMITER}
    ),
    "network-interfaces": judged(
        {
            **rows("iface_id guest_mac", _NAME),
            "host_dev_name": judged(),
            "mtu": inert("it only sizes packets"),
            "allow_mmds_requests": blocks_confirmation((), "lets the guest read the monitor's metadata"),
            **rows("rx_rate_limiter tx_rate_limiter", _RATE_LIMITER),
        }
    ),
    "mmds-config": judged(
        {
            **rows("version network_interfaces", judged()),
            **rows("ipv4_address imds_compat", inert("it says how the guest asks for the same data")),
        }
    ),
    "vsock": judged({**rows("vsock_id guest_cid", _NAME), "uds_path": judged()}),
    "entropy": judged({"rate_limiter": _RATE_LIMITER}),
    "balloon": judged(
        rows(
            "amount_mib deflate_on_oom stats_polling_interval_s free_page_hinting free_page_reporting",
            inert("it only hands memory back to the host"),
        )
    ),
    "memory-hotplug": judged(
        {
            "total_size_mib": judged(),
            **rows("block_size_mib slot_size_mib", inert("the total stays the same")),
        }
    ),
}
