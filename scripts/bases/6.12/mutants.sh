# SPDX-License-Identifier: GPL-2.0-only
# One fault for each patch that changes behaviour:
#
#	mutant PATCH FAULT
#		TEST_OR_SCENARIO CASE
#		TEXT_THAT_THE_PATCH_ADDS REPLACEMENT
#
# A reported_mutant runs on the debug kernel, and has that kernel's report for FAULT.

no_mutant port-speed/mlx5-ifc-max-tx-speed.patch 'it only names fields, which the next patch uses'

mutant port-speed/mlx5-vport-helpers.patch 'a new speed brings the vport up' \
	mlx5_speed_vf_lag a_new_sum_leaves_a_vport_down \
	'MLX5_GET(query_vport_state_out, out, admin_state),' 'MLX5_VPORT_ADMIN_STATE_UP,'

mutant port-speed/mlx5-port-oper-speed.patch 'wrong unit' \
	mlx5_speed_modes a_newer_mode_reads_the_rate_that_firmware_reports \
	'data_rate_oper) * 100;' 'data_rate_oper) * 1000;'

mutant port-speed/mlx5-port-oper-speed.patch 'the extended mask always wins' \
	mlx5_speed_ethtool a_pf_follows_ethtool \
	'!MLX5_GET(ptys_reg, out, eth_proto_oper);' 'true;'

mutant port-speed/mlx5-port-limits.patch 'a dead link keeps its mode' \
	mlx5_speed_switchdev a_representor_follows_the_cable \
	$'+\tif (err || state != VPORT_STATE_UP)' $'+\tif (err)'

mutant port-speed/mlx5-port-limits.patch "a host's VF is taken for a guest's" \
	mlx5_speed_pcie a_vf_that_is_told_no_speed_is_limited_too \
	'(mlx5_core_is_vf(mdev) && !mdev->pdev->is_virtfn)' 'mlx5_core_is_vf(mdev)'

mutant port-speed/mlx5-eswitch-state-lock.patch 'the state is always up' \
	mlx5_speed_switchdev a_representor_that_is_set_down_reads_zero_as_does_its_vf \
	'vport_num, 1, state);' 'vport_num, 1, MLX5_VPORT_ADMIN_STATE_UP);'

mutant port-speed/mlx5-lag-bond-speed.patch 'every member is taken for the first PF' \
	mlx5_speed_backup a_new_active_member_raises_an_event \
	$'\t\terr = mlx5_port_live_linkspeed(dev,' $'\t\terr = mlx5_port_live_linkspeed(ldev->pf[0].dev,'

mutant port-speed/mlx5-lag-bond-speed.patch 'a failover reads 0' \
	mlx5_speed_backup a_failover_never_reads_zero \
	'else if (failing_over && backup)' 'else if (false)'

mutant port-speed/mlx5-lag-port-events.patch 'no bond is heard' \
	bond a_bond_that_is_set_down_reads_zero \
	'if (netif_is_lag_master(ndev) && mlx5_lag_has_speed(ldev))' 'if (false)'

mutant port-speed/mlx5-lag-port-events.patch 'only a new sum is announced' \
	bond a_link_that_is_back_at_once_raises_an_event \
	$'\t\tset_bit(MLX5_LAG_FLAG_PORT_CHANGED,' $'\t\tclear_bit(MLX5_LAG_FLAG_PORT_CHANGED,'

mutant port-speed/mlx5-lag-port-events.patch 'nothing is retried' \
	mlx5_speed_harmless a_vf_gets_its_speed_back_however_long_firmware_refuses \
	'&ldev->speed_update_work, HZ);' '&ldev->speed_update_work, 1000 * HZ);'

# The case expects nothing of a VF: the check that every case ends with must find it.
mutant port-speed/mlx5-lag-vport-speed.patch 'a LAG without a link throttles its vports' \
	mlx5_speed_vf_lag a_bonded_uplink_follows_the_cables \
	'links.stray ? 0 : links.speed);' 'links.speed ?: 100);'

mutant port-speed/mlx5-lag-vport-speed.patch 'a failed remap throttles vports' \
	mlx5_speed_harmless a_failover_that_firmware_refuses_holds_no_vf_back \
	'links.stray ? 0 : links.speed);' 'links.speed);'

mutant port-speed/mlx5-lag-vport-speed.patch 'vports are written before the failover' \
	mlx5_speed_many_vfs the_lag_is_remapped_before_any_vport_is_written \
	'if (!failing_over)' 'if (true)'

mutant port-speed/mlx5-lag-vport-speed.patch 'a failover waits for the writes' \
	mlx5_speed_many_vfs a_failover_does_not_wait_for_the_writes_to_end \
	'if (active && delayed_work_pending(' 'if (false && delayed_work_pending('

mutant port-speed/mlx5-lag-vport-speed.patch 'a written vport is left behind' \
	mlx5_speed_lag_end a_vf_follows_its_pf_after_the_lag \
	'esw->had_lag_speed = true;' 'esw->had_lag_speed = false;'

mutant lag/mlx5-lag-unrelated-bond.patch 'every bond is taken for ours' \
	mlx5_speed_vf_lag an_unrelated_bond_leaves_the_drop_rule_of_the_backup \
	'bool has_our_port = false;' 'bool has_our_port = true;'

# The first PF is spared: its fault can panic the guest before any result is out.
mutant lag/mlx5-lag-pf-removal.patch 'only the first PF ends the LAG' \
	mlx5_lag_removal a_lag_ends_before_a_pf_is_unbound \
	'if (mlx5_lag_is_active(dev)) {' 'if (mlx5_lag_is_active(dev) && !mlx5_get_dev_index(dev)) {'

mutant lag/mlx5-lag-keep-state.patch 'the state is forgotten' \
	mlx5_lag_mode_change both_ports_send_after_one_pf_was_in_switchdev_mode \
	'if (!master || !netif_is_lag_master(master)) {' 'if (true) {'

mutant lag/mlx5-lag-reload-reps.patch 'the representors stay away' \
	mlx5_lag_declined the_pfs_stay_apart_while_a_vf_is_bound \
	$'+\t\t\tif (shared_fdb)' $'+\t\t\tif (false)'

mutant lag/mlx5-lag-failed-destroy.patch 'the old LAG is left to firmware' \
	mlx5_lag_declined the_pfs_come_back_from_a_failed_command \
	'ldev->leftover_owner = dev0;' 'ldev->leftover_owner = NULL;'

# As before the patch, but with a sleep that holds the window open.
reported_mutant lag/mlx5-lag-devcom-race.patch 'BUG: KASAN: slab-use-after-free' \
	mlx5_lag_removal a_lag_ends_before_a_pf_is_unbound \
	'bool locked = false;' 'bool locked = false; msleep(5000); return mlx5_devcom_comp_trylock(devcom);'

no_mutant lag/mlx5-lag-join-race.patch 'a firmware activation meets that race only at times'

no_mutant lag/mlx5-lag-netdev-rtnl.patch 'that race has not been reproduced'

mutant lag/mlx5-lag-mpesw-cleanup.patch 'it ends like any other LAG' \
	mlx5_lag_mode_change the_other_uplink_gets_its_metadata_back \
	'IS_ENABLED(CONFIG_MLX5_ESWITCH) && ldev->mode' 'false && ldev->mode'

reported_mutant recovery/mlx5-eswitch-vhca-leak.patch 'WARNING' \
	mlx5_sf_reload a_pf_recovers_from_a_reset \
	'if (*vhca_map_entry != vport_num)' 'if (true)'

reported_mutant recovery/mlx5-cmd-debugfs-leak.patch 'unreferenced object' \
	ibspeed_fingerprint the_lab_writes_no_speed_to_firmware_without_the_field \
	'kfree(dbg->in_msg);' ''

reported_mutant recovery/mlx5-reset-wq-lock.patch 'WARNING: possible circular locking' \
	mlx5_recovery speeds_are_back_after_firmware_is_activated \
	'/* Its works take the locks under which the cleanup runs. */' 'return;'

no_mutant recovery/mlx5-sf-recovery-class.patch "only 6.1's lockdep always sees it, in mlx5_sf_reload.sh"

mutant lag/mlx5-fs-busy-hash.patch 'a busy table is not waited for' \
	mlx5_lag_creation a_lag_is_created_at_the_first_attempt \
	'== -EBUSY)' '== -EAGAIN)'

reported_mutant lag/mlx5-fs-freed-root.patch 'BUG: KASAN' \
	mlx5_faults_lag the_pfs_survive_a_failed_command \
	'/* The old root is freed either way. */' 'if (!err)'

reported_mutant lag/mlx5-fs-dest-count.patch 'WARNING' \
	mlx5_faults_lag the_pfs_survive_a_failed_command \
	$'+\t\t\tif (dest) {' $'+\t\t\tif (!dest) fte->act_dests.dests_size--; else {'

no_mutant clock/mlx5e-xsk-no-clock.patch "only mainline's debug kernel has AF_XDP"

mutant port-speed/ib-core-event.patch 'wrong number' \
	mlx5_speed_pf a_pf_follows_a_renegotiation \
	$'\tIB_EVENT_DEVICE_SPEED_CHANGE,' $'\tIB_EVENT_DEVICE_SPEED_CHANGE = 21,'

mutant port-speed/ib-core-dispatch-speed.patch 'the first event waits' \
	mlx5_speed_pf the_first_event_comes_at_once \
	'IB_SPEED_EVENT_GAP - gap : 0' 'IB_SPEED_EVENT_GAP - gap : IB_SPEED_EVENT_GAP'

mutant port-speed/ib-core-dispatch-speed.patch 'every report raises an event' \
	mlx4_speed_port many_changes_at_once_share_their_events \
	'gap = jiffies - READ_ONCE(ports->speed_event_time);' \
	'gap = HZ; ib_dispatch_event(&(struct ib_event){ .device = device, .event = 20 });'

no_mutant port-speed/ib-core-wq-fatal-string.patch 'nothing prints that event'

no_mutant port-speed/ib-ulp-iser-event.patch 'the model cannot run iSER'

mutant port-speed/ib-ulp-srpt-event.patch 'srpt ignores another event' \
	debug-ulp srpt_logs_no_error_for_a_speed_change \
	'case IB_EVENT_DEVICE_SPEED_CHANGE:' 'case IB_EVENT_WQ_FATAL:'

mutant port-speed/ib-core-rate-helper.patch 'wrong lane rate' \
	mlx5_speed_ib each_width_reads_lane_rate_times_lanes \
	'" FDR", 140' '" FDR", 100'

mutant port-speed/ib-core-verb.patch 'the port is not checked' \
	ibspeed_usage it_prints_an_error_by_name \
	'if (!rdma_is_port_valid(ib_dev, port_num))' 'if (false)'

mutant port-speed/mlx5-ib-query.patch 'a representor is looked up on the wrong PF' \
	mlx5_speed_vf_lag each_uplink_reads_its_own_link \
	'mdev = rep ? mlx5_eswitch_get_core_dev(rep->esw) : NULL;' 'mdev = rep ? dev->mdev : NULL;'

reported_mutant port-speed/mlx5-ib-query.patch 'unreferenced object' \
	mlx5_speed_ib each_width_reads_lane_rate_times_lanes \
	$'+\tkfree(out);' $'+\tout = NULL;'

reported_mutant port-speed/mlx5-ib-query.patch 'BUG: KASAN: slab-use-after-free' \
	mlx5_speed_ib a_port_reads_what_sysfs_rate_shows \
	'MLX5_SET(ptys_reg, ptys, local_port, port);' 'ptys[15] = *(u32 *)out;'

mutant port-speed/mlx5-ib-link-event.patch 'firmware is not heard' \
	mlx5_speed_ib a_port_without_its_cable_reads_zero \
	$'+\t\tmlx5_ib_dispatch_speed_change(ibdev);' $'+\t\t(void)ibdev;'

mutant port-speed/mlx5-ib-event.patch 'the LAG is not heard' \
	mlx5_speed_backup a_new_active_member_raises_an_event \
	'if (event == MLX5_DEV_EVENT_SPEED_CHANGE) {' 'if (false) {'

mutant port-speed/mlx5-ib-event.patch 'the first speed of a link stays' \
	mlx5_speed_pf a_pf_follows_a_renegotiation \
	'atomic_inc(&dev->speed_changes);' ''

mutant port-speed/mlx5-ib-netdev-event.patch 'the netdev is not heard' \
	mlx5_speed_switchdev a_representor_that_is_set_down_reads_zero_as_does_its_vf \
	'if (ndev != upper)' 'if (false)'

mutant port-speed/mlx5-ib-port-event.patch 'an unloaded representor is not heard' \
	mlx5_speed_switchdev a_representor_that_goes_away_raises_an_event \
	$'+\tmlx5_ib_dispatch_speed_change(dev);' $'+\t(void)dev;'

mutant port-speed/mlx5-ib-20g-rate.patch 'wrong width' \
	mlx5_speed_modes sysfs_rate_shows_a_20g_link \
	$'+\t\t*active_width = IB_WIDTH_2X;' $'+\t\t*active_width = IB_WIDTH_4X;'

mutant port-speed/mlx5-ib-legacy-mask.patch 'the extended mask always wins' \
	mlx5_speed_ethtool sysfs_rate_follows_a_legacy_mode \
	'!MLX5_GET(ptys_reg, out, eth_proto_oper);' 'true;'

mutant port-speed/mlx5-ib-newer-modes.patch 'wrong bit' \
	mlx5_speed_modes sysfs_rate_shows_a_newer_mode \
	$'MLX5_IB_400GAUI_2\t= 17,' $'MLX5_IB_400GAUI_2\t= 18,'

mutant planes/mlx5-ib-port-counters.patch 'wrong plane' \
	mlx5_planes each_plane_shows_its_own_port_counters \
	'plane = port_num;' 'plane = 1;'

reported_mutant planes/ib-core-sub-device-del.patch 'BUG: KASAN' \
	mlx5_planes_removal an_smi_device_is_deleted_once \
	'listed = !list_empty(&sub->subdev_list);' 'listed = true;'

mutant planes/ib-core-sub-device-ref.patch 'a late SMI device is forgotten' \
	mlx5_planes_removal an_smi_device_can_be_added_as_its_parent_goes \
	'/* More could be added until disable_device() returned. */' 'return;'

mutant planes/mlx5-ib-plane-limit.patch 'one plane too many' \
	mlx5_planes too_many_planes_are_refused \
	'> ARRAY_SIZE(mparent->port_caps))' '> ARRAY_SIZE(mparent->port_caps) + 1)'

mutant counters/mlx5-ib-mode-race.patch "a representor gets the device's counters" \
	mlx5_accel_counters a_representor_shows_the_counters_of_its_own_vf \
	'dev->is_rep ? &dev->port[1].cnts' 'dev->is_rep ? &dev->port[0].cnts'

mutant counters/mlx5-ib-rep-race.patch 'wrong PF' \
	mlx5_accel_counters a_representor_shows_the_counters_of_its_own_vf \
	'mdev = mlx5_eswitch_get_core_dev(rep->esw);' 'mdev = dev->mdev;'

mutant counters/mlx5-ib-vf-accel.patch 'one value for all five' \
	mlx5_accel_counters they_count_without_the_capability \
	$'+\t\toffsets[j] = names[i]' $'+\t\toffsets[j] = names[0]'

# The window is a few instructions wide, so a sleep holds it open.
reported_mutant counters/mlx5-ib-rep-race.patch 'Oops: general protection fault' \
	mlx5_stress a_counter_read_survives_the_removal_of_its_vf \
	'mdev = mlx5_eswitch_get_core_dev(rep->esw);' \
	'mdev = mlx5_eswitch_get_core_dev(rep->esw); msleep(3000); rep = dev->port[port_num].rep;'

mutant mlx4/mlx4-core-port-count.patch 'one port too many is let through' \
	mlx4_revisions too_many_ports_are_refused_before_any_is_read \
	$'+\tif (dev_cap->num_ports >' $'+\tif (dev_cap->num_ports - 1 >'

# Without an RDMA device not even the fixture works.
failure=fixture mutant mlx4/mlx4-core-rev2-port-type.patch 'the ports have no type' \
	mlx4_revisions each_port_is_an_active_infiniband_port \
	'supported_port_types = MLX4_PORT_TYPE_IB;' 'supported_port_types = MLX4_PORT_TYPE_NONE;'

mutant mlx4/mlx4-core-rev2-set-port.patch "the mask is in revision 3's place" \
	mlx4_revisions each_port_keeps_its_default_capabilities \
	'mailbox->buf)[2] =' 'mailbox->buf)[1] ='

mutant mlx4/mlx4-core-rev2-mtu.patch 'the largest MTU wins' \
	mlx4_revisions the_chosen_mtu_reaches_firmware \
	'128 << min_t(' '128 << max_t('

mutant mlx4/mlx4-eth-speed-helper.patch '56G is taken for 40G' \
	mlx4_speed_port each_speed_is_exact_and_raises_an_event \
	'return SPEED_56000;' 'return SPEED_40000;'

mutant mlx4/mlx4-ib-port-speed.patch 'no event is raised' \
	mlx4_speed_ib pulling_the_cable_gives_zero \
	'WRITE_ONCE(dev->links_known, 0);' 'WRITE_ONCE(dev->links_known, 0); return;'

mutant mlx4/mlx4-ib-bond-speed.patch 'the backup is counted' \
	mlx4_speed_bond a_bond_follows_its_active_member \
	'if (bond_is_active_slave(slave)) {' 'if (true) {'

mutant mlx4/mlx4-ib-bond-speed.patch 'a failover reads 0' \
	mlx4_speed_bond a_failover_never_reads_zero \
	'sum || stuck ? sum : backup;' 'sum || stuck ? sum : 0;'
