#pragma once

#include <QImage>

namespace celsmith {

/// One renderer's picture as it is, and with its lines off. The pixels that differ are its lines.
struct Pictures {
    QImage lined;
    QImage bare;
};

} // namespace celsmith
