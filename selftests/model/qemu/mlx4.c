/* SPDX-License-Identifier: GPL-2.0-only */
/* The mlx4 model's PCI function, which has all the ports of the card. */
#include "qemu/osdep.h"
#include "qapi/error.h"
#include "hw/pci/msix.h"
#include "hw/pci/pcie.h"
#include "hw/qdev-properties.h"
#include "hw/qdev-properties-system.h"
#include "migration/vmstate.h"
#include "../mlx4/mlx4.h"
#include "pci.h"

#define TYPE_MLX4 "connectx-mlx4"
OBJECT_DECLARE_SIMPLE_TYPE(Mlx4Device, MLX4)

#define EXPRESS_OFFSET      0x60
#define MSIX_OFFSET         0x9c
#define SERIAL_OFFSET       0x100

typedef struct Mlx4Bar {
    MemoryRegion region;
    struct mlx4_card *card;
    unsigned int number;
} Mlx4Bar;

struct Mlx4Device {
    PCIDevice parent_obj;

    struct mlx4_card *card;
    Mlx4Bar control;
    Mlx4Bar uar;

    struct mlx4_config config;
    PCIExpLinkSpeed speed;
    PCIExpLinkWidth width;
};

static uint64_t mlx4_mmio_read(void *opaque, hwaddr addr, unsigned size)
{
    Mlx4Bar *bar = opaque;

    return mlx4_bar_read(bar->card, bar->number, addr);
}

static void mlx4_mmio_write(void *opaque, hwaddr addr, uint64_t value,
                            unsigned size)
{
    Mlx4Bar *bar = opaque;

    mlx4_bar_write(bar->card, bar->number, addr, value);
}

static const MemoryRegionOps mlx4_mmio_ops = {
    .read = mlx4_mmio_read,
    .write = mlx4_mmio_write,
    .endianness = DEVICE_BIG_ENDIAN,
    .valid = { .min_access_size = 4, .max_access_size = 8 },
    .impl = { .min_access_size = 4, .max_access_size = 4 },
};

static void mlx4_add_bar(Mlx4Device *s, Mlx4Bar *bar, uint8_t number,
                         uint64_t size)
{
    *bar = (Mlx4Bar) { .card = s->card, .number = number };
    memory_region_init_io(&bar->region, OBJECT(s), &mlx4_mmio_ops, bar,
                          TYPE_MLX4, size);
    pci_register_bar(PCI_DEVICE(s), number, PCI_BASE_ADDRESS_MEM_TYPE_64 |
                     PCI_BASE_ADDRESS_MEM_PREFETCH, &bar->region);
}

static void mlx4_realize(PCIDevice *dev, Error **errp)
{
    Mlx4Device *s = MLX4(dev);
    MemoryRegion *control = &s->control.region;
    const char *error;

    s->card = mlx4_card_create(&s->config, &connectx_host, dev, &error);
    if (!s->card) {
        error_setg(errp, "%s", error);
        return;
    }
    mlx4_add_bar(s, &s->control, MLX4_CONTROL_BAR, MLX4_CONTROL_SIZE);
    mlx4_add_bar(s, &s->uar, MLX4_UAR_BAR, MLX4_UAR_SIZE);
    if (msix_init(dev, MLX4_VECTORS, control, MLX4_CONTROL_BAR, MLX4_MSIX_TABLE,
                  control, MLX4_CONTROL_BAR, MLX4_MSIX_PBA, MSIX_OFFSET,
                  errp)) {
        return;
    }
    for (int vector = 0; vector < MLX4_VECTORS; vector++) {
        msix_vector_use(dev, vector);
    }
    if (pcie_endpoint_cap_init(dev, EXPRESS_OFFSET) < 0) {
        error_setg(errp, "the card needs a PCI Express port");
        return;
    }
    pcie_cap_fill_link_ep_usp(dev, s->width, s->speed);
    /* The list of extended capabilities has to start here. */
    pcie_dev_ser_num_init(dev, SERIAL_OFFSET, s->config.serial);
    connectx_window_init(dev);
}

static void mlx4_write_config(PCIDevice *dev, uint32_t addr, uint32_t value,
                              int len)
{
    struct cx_request req;

    pci_default_write_config(dev, addr, value, len);
    if (connectx_window_take(dev, addr, len, &req)) {
        connectx_window_answer(dev, &req, mlx4_control(MLX4(dev)->card, &req));
    }
}

static void mlx4_reset_hold(Object *obj, ResetType type)
{
    mlx4_pci_reset(MLX4(obj)->card);
}

static const Property mlx4_properties[] = {
    DEFINE_PROP_UINT32("ports", Mlx4Device, config.ports, 1),
    DEFINE_PROP_BOOL("infiniband", Mlx4Device, config.infiniband, false),
    DEFINE_PROP_UINT32("speed0", Mlx4Device, config.mbps[0], 40000),
    DEFINE_PROP_UINT32("speed1", Mlx4Device, config.mbps[1], 40000),
    DEFINE_PROP_UINT32("khz", Mlx4Device, config.khz, 427000),
    DEFINE_PROP_UINT32("cmd_rev", Mlx4Device, config.cmd_rev, 3),
    DEFINE_PROP_UINT8("serial", Mlx4Device, config.serial, 0),
    DEFINE_PROP_PCIE_LINK_SPEED("x-speed", Mlx4Device, speed,
                                PCIE_LINK_SPEED_64),
    DEFINE_PROP_PCIE_LINK_WIDTH("x-width", Mlx4Device, width,
                                PCIE_LINK_WIDTH_16),
};

static const VMStateDescription mlx4_vmstate = {
    .name = TYPE_MLX4,
    .unmigratable = true,
};

static void mlx4_class_init(ObjectClass *klass, void *data)
{
    PCIDeviceClass *pc = PCI_DEVICE_CLASS(klass);
    DeviceClass *dc = DEVICE_CLASS(klass);

    pc->realize = mlx4_realize;
    pc->config_write = mlx4_write_config;
    pc->vendor_id = PCI_VENDOR_ID_MELLANOX;
    pc->device_id = MLX4_DEVICE_ID;
    pc->class_id = PCI_CLASS_NETWORK_OTHER;
    RESETTABLE_CLASS(klass)->phases.hold = mlx4_reset_hold;
    dc->desc = "ConnectX-3 firmware model";
    dc->vmsd = &mlx4_vmstate;
    dc->hotpluggable = false;
    device_class_set_props(dc, mlx4_properties);
    set_bit(DEVICE_CATEGORY_NETWORK, dc->categories);
}

static const TypeInfo mlx4_types[] = {
    {
        .name = TYPE_MLX4,
        .parent = TYPE_PCI_DEVICE,
        .instance_size = sizeof(Mlx4Device),
        .class_init = mlx4_class_init,
        .interfaces = (InterfaceInfo[]) { { INTERFACE_PCIE_DEVICE }, { } },
    },
};

DEFINE_TYPES(mlx4_types)
