#pragma once

#include "core/export/live_export.h"
#include "ui/document/document.h"
#include "ui/tasks/latest_task.h"

namespace celsmith {

/// While it is on, writes each edit to an exported folder, where a running game finds it.
class LiveLink : public QObject {
    Q_OBJECT

public:
    explicit LiveLink(Document& document);

    void start(const Export& written, const QString& folder, const Camera& camera, QSize size);
    void stop();
    bool isOn() const { return m_export != nullptr; }
    bool isBusy() const { return m_writing.isBusy(); }

signals:
    /// Why the game may not show the look.
    void noticed(const QString& sentence);
    void stopped();

private:
    void send();

    Document& m_document;
    QString m_model;
    QString m_clip; ///< Playback here is no edit, so the moment stays as it was.
    double m_time = 0;
    std::shared_ptr<LiveExport> m_export;
    LatestTask m_writing;
};

} // namespace celsmith
