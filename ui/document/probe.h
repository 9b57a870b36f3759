#pragma once

#include "core/look/light_levels.h"

#include <QImage>
#include <QObject>

#include <optional>

namespace celsmith {

/// What the viewport's picture holds, for the read-out under the pointer and for histograms.
/// Probing costs a frame, so it is not done until something asks.
class Probe : public QObject {
    Q_OBJECT

public:
    void want();
    bool isWanted() const { return m_wanted; }

    void setColors(const QImage& colors);
    /// The light buffer.
    void setLight(const QImage& light);

    /// `place` runs from (0, 0) at the top left of the picture to (1, 1).
    std::optional<QColor> colorAt(QPointF place) const;
    std::optional<float> lightAt(QPointF place) const;
    const LightLevels& levels() const { return m_levels; }

signals:
    void wanted();
    void changed();

private:
    QImage m_colors;
    QImage m_light;
    LightLevels m_levels;
    bool m_wanted = false;
};

} // namespace celsmith
