/* SPDX-License-Identifier: GPL-2.0-only */
/* What any model card needs from QEMU's PCI layer. */
#ifndef HW_NET_CONNECTX_PCI_H
#define HW_NET_CONNECTX_PCI_H

#include "hw/pci/pci_device.h"
#include "../core/host.h"
#include "../core/request.h"

#define PCI_VENDOR_ID_MELLANOX 0x15b3

/* Its handles are PCIDevice pointers. */
extern const struct cx_host connectx_host;

void connectx_window_init(PCIDevice *dev);
/* Call after a configuration write; true if that has put a request in @req. */
bool connectx_window_take(PCIDevice *dev, uint32_t addr, int len,
                          struct cx_request *req);
void connectx_window_answer(PCIDevice *dev, const struct cx_request *req,
                            bool served);

#endif
