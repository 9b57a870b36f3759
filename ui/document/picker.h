#pragma once

#include "core/base/color.h"
#include "core/scene/pick.h"

#include <QObject>

namespace celsmith {

/// What a click in the viewport or on the reference image landed on.
struct Pick {
    Color color;
    std::optional<Hit> hit;
};

/// Hands the next click to whatever asked for it.
class Picker : public QObject {
    Q_OBJECT

public:
    /// With `repeats`, every click until `cancel`.
    void ask(const QString& prompt, const std::function<void(const Pick&)>& use, bool repeats = false) {
        m_prompt = prompt;
        m_use = use;
        m_repeats = repeats;
        emit changed();
    }
    void cancel() { ask({}, nullptr); }
    void give(const Pick& pick) {
        const auto use = m_use;
        if (!m_repeats) {
            cancel();
        }
        use(pick);
    }
    bool isAsking() const { return bool(m_use); }
    const QString& prompt() const { return m_prompt; }

signals:
    void changed();

private:
    QString m_prompt;
    std::function<void(const Pick&)> m_use;
    bool m_repeats = false;
};

} // namespace celsmith
