#pragma once

#include "core/base/color.h"
#include "core/compile/picking.h"

#include <QObject>

namespace celsmith {

/// What a click in the viewport or on the reference image landed on.
struct Pick {
    Color color;
    std::optional<Hit> hit;
    std::optional<Hit> ground; ///< Which may lie behind the model.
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

    /// What the viewport shows, and so what a click lands on. It may be null, or lag behind the document.
    const std::shared_ptr<const CompiledScene>& shown() const { return m_shown; }
    void setShown(std::shared_ptr<const CompiledScene> shown) { m_shown = std::move(shown); }

    /// Where the model was last clicked, for as long as that scene is shown.
    std::optional<Hit> spot() const { return m_shown && m_shown->scene == m_spotScene.lock() ? m_spot : std::nullopt; }
    void setSpot(const std::optional<Hit>& spot) {
        m_spot = spot;
        m_spotScene = m_shown ? m_shown->scene : nullptr;
    }

signals:
    void changed();

private:
    QString m_prompt;
    std::function<void(const Pick&)> m_use;
    std::optional<Hit> m_spot;
    std::weak_ptr<const Scene> m_spotScene;
    bool m_repeats = false;
    std::shared_ptr<const CompiledScene> m_shown;
};

} // namespace celsmith
