#pragma once

#include "core/base/float_image.h"

#include <QStringList>

#include <array>

namespace celsmith {

/// The number that stands for a name in a Cryptomatte, by version 1.2 of its specification.
float cryptomatteId(const QString& name);

/// One set of mattes, such as that of the objects, gathered sample by sample.
class Cryptomatte {
public:
    /// `names` has one for each thing that can be seen, and may repeat.
    Cryptomatte(QString layer, QStringList names, QSize size);

    /// `thing` is an index into the names.
    void add(size_t pixel, size_t thing, float coverage);
    /// Adds its channels and its manifest.
    void moveInto(FloatImage& image);

private:
    struct Rank {
        float id = 0;
        float coverage = 0;
    };
    static constexpr size_t rankCount = 6;

    QString m_layer;
    QStringList m_names;
    std::vector<float> m_ids;
    std::vector<std::array<Rank, rankCount>> m_pixels;
};

} // namespace celsmith
