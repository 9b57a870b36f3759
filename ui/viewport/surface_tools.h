#pragma once

#include "core/look/presets/library.h"
#include "ui/document/document.h"

#include <QDropEvent>
#include <QRhiWidget>

namespace celsmith {

/// What a click on the model does, and a preset that is dropped on it.
class SurfaceTools : public QObject {
    Q_OBJECT

public:
    SurfaceTools(Document& document, QRhiWidget* viewport);

    void click(QPointF point, Qt::MouseButton button);

signals:
    void modelPicked(const QString& name);
    void picked(const celsmith::Part& part);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString materialAt(const std::optional<Hit>& hit) const;
    void offerParts(const Hit& hit, QPointF point);
    void dragOver(QDropEvent& event, const Preset& preset, bool drops);

    Document& m_document;
    QRhiWidget* m_viewport;
    std::optional<std::pair<QString, Part>> m_previewed;
};

} // namespace celsmith
