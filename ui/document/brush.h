#pragma once

#include "core/look/edit/painting.h"
#include "core/look/groups/groups.h"

#include <QObject>

namespace celsmith {

/// How the brush is set. It is no part of the look.
class Brush : public QObject {
    Q_OBJECT

public:
    /// A click places one of these.
    enum class Shape { Shadow, Light };

    struct Settings {
        bool isOn = false;
        std::variant<PaintUse, Shape, Socket> target = PaintUse::Shading;
        Stroke::Effect effect = Stroke::Add;
        double size = 40; ///< Across, in pixels of the viewport.
        double strength = 1;
        bool isMirrored = false;
    };

    static bool canPaint(const Node& node, const Port& input) {
        return node.type->inMaterial && !isGroupCanvas(node.material) && input.type == PortType::Number &&
               input.hasSocket;
    }

    const Settings& settings() const { return m_settings; }
    void change(const std::function<void(Settings&)>& edit) {
        edit(m_settings);
        emit changed();
    }
    void setOn(bool isOn) {
        change([=](Settings& it) { it.isOn = isOn; });
    }

signals:
    void changed();

private:
    Settings m_settings;
};

} // namespace celsmith
