#pragma once

#include "core/look/presets/library.h"
#include "render/output/review.h"
#include "ui/document/document.h"
#include "ui/tasks/render_queue.h"

#include <QTimer>

namespace celsmith {

/// Small pictures by the real renderer, made in the background while the artist rests.
///
/// Each call gives the picture that there is so far, which may be null or out of date, and asks for the right one.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    Thumbnails(Document& document, QRhi::Implementation backend);

    /// On the open subject; a material or an outline on a ball. These are kept on disk too.
    /// A built-in preset always has one.
    QImage ofPreset(const Preset& preset);
    QImage ofSnapshot(const Snapshot& snapshot);
    /// A material, or the first output of a node in one, on a ball.
    QImage ofNode(const Node& node);

    bool isBusy() const { return m_queue.isBusy() || !m_wanted.empty(); }

signals:
    void ready();

private:
    struct Request {
        QString slot;
        std::function<RenderJob()> job;
        QString file;
    };

    /// A slot holds one picture, for the last `version` that was asked for.
    QImage get(const QString& version, const Request& request);
    void startNext();
    /// Of all that a tile takes from the subject.
    QString subjectVersion();

    Document& m_document;
    QHash<QString, QImage> m_pictures;
    QHash<QString, QString> m_versions;
    std::vector<Request> m_wanted;
    std::shared_ptr<const Look> m_look; ///< A copy for the other thread, until the look changes.
    QString m_subjectStamp;             ///< Of its files, until the scene changes.
    QSet<QString> m_checkedNodes;
    QTimer m_pause;
    RenderQueue m_queue;
};

} // namespace celsmith
