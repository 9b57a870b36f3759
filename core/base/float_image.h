#pragma once

#include <QMap>
#include <QSize>
#include <QString>

#include <vector>

namespace celsmith {

/// A picture with any number of channels, named as OpenEXR names them: `R`, or `LAYER.R`.
struct FloatImage {
    QSize size;
    QMap<QString, std::vector<float>> channels; ///< Row by row, from the top.
    QMap<QString, QString> attributes;
};

} // namespace celsmith
