# SPDX-License-Identifier: GPL-2.0-only

CFLAGS += -Wall -O2 $(KHDR_INCLUDES)

TEST_GEN_FILES += ibspeed
TEST_GEN_FILES += port_reader
TEST_GEN_FILES += query_loop
TEST_GEN_FILES += read_speed
TEST_GEN_FILES += xsk_timestamp

TEST_GEN_PROGS += core_clock
TEST_GEN_PROGS += port_speed_abi

TEST_PROGS += ibspeed_check.sh
TEST_PROGS += ibspeed_fingerprint.sh
TEST_PROGS += ibspeed_idle.sh
TEST_PROGS += ibspeed_software.sh
TEST_PROGS += ibspeed_usage.sh
TEST_PROGS += mlx4_revisions.sh
TEST_PROGS += mlx4_speed_bond.sh
TEST_PROGS += mlx4_speed_ib.sh
TEST_PROGS += mlx4_speed_port.sh
TEST_PROGS += mlx5_accel_counters.sh
TEST_PROGS += mlx5_clock.sh
TEST_PROGS += mlx5_clock_xsk.sh
TEST_PROGS += mlx5_faults.sh
TEST_PROGS += mlx5_faults_ib.sh
TEST_PROGS += mlx5_faults_lag.sh
TEST_PROGS += mlx5_faults_query.sh
TEST_PROGS += mlx5_lag_creation.sh
TEST_PROGS += mlx5_lag_declined.sh
TEST_PROGS += mlx5_lag_mode_change.sh
TEST_PROGS += mlx5_lag_removal.sh
TEST_PROGS += mlx5_netns.sh
TEST_PROGS += mlx5_netns_lag.sh
TEST_PROGS += mlx5_planes.sh
TEST_PROGS += mlx5_planes_removal.sh
TEST_PROGS += mlx5_recovery.sh
TEST_PROGS += mlx5_sf_reload.sh
TEST_PROGS += mlx5_speed_backup.sh
TEST_PROGS += mlx5_speed_bond.sh
TEST_PROGS += mlx5_speed_ethtool.sh
TEST_PROGS += mlx5_speed_harmless.sh
TEST_PROGS += mlx5_speed_ib.sh
TEST_PROGS += mlx5_speed_lag_end.sh
TEST_PROGS += mlx5_speed_many_vfs.sh
TEST_PROGS += mlx5_speed_modes.sh
TEST_PROGS += mlx5_speed_multiport.sh
TEST_PROGS += mlx5_speed_old_firmware.sh
TEST_PROGS += mlx5_speed_pcie.sh
TEST_PROGS += mlx5_speed_pf.sh
TEST_PROGS += mlx5_speed_rename.sh
TEST_PROGS += mlx5_speed_switchdev.sh
TEST_PROGS += mlx5_speed_vf.sh
TEST_PROGS += mlx5_speed_vf_lag.sh
TEST_PROGS += mlx5_speed_vport_state.sh
TEST_PROGS += mlx5_stress.sh
TEST_PROGS += node_exporter.sh
TEST_PROGS += rdma_core_tools.sh
TEST_PROGS += ulp_events.sh
TEST_PROGS += ulp_idle.sh

TEST_FILES += lib
TEST_FILES += lib.sh
TEST_FILES += mlx4_lib.sh

LOCAL_HDRS += device_under_test.h
LOCAL_HDRS += errno_name.h
LOCAL_HDRS += uverbs.h
LOCAL_HDRS += $(wildcard operator/*.h)

TEST_GEN_FILES += tap_holder
TEST_PROGS += rxe_siw_speed.sh

include ../lib.mk
