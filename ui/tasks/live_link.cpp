#include "ui/tasks/live_link.h"

namespace celsmith {

LiveLink::LiveLink(Document& document) : m_document(document) {
    for (const auto changed : {&Document::lookChanged, &Document::sceneChanged, &Document::imagesChanged}) {
        connect(&document, changed, this, &LiveLink::send, Qt::QueuedConnection);
    }
    // Another look must not reach the game unasked.
    connect(&document, &Document::replaced, this, &LiveLink::stop);
}

void LiveLink::start(const Export& written, const QString& folder, const Camera& camera, QSize size) {
    m_export = std::make_shared<LiveExport>(written, folder, camera, size);
    m_model = m_document.scene()->path;
    m_clip = m_document.clip();
    m_time = m_document.time();
    send();
}

void LiveLink::stop() {
    if (std::exchange(m_export, nullptr)) {
        emit stopped();
    }
}

void LiveLink::send() {
    if (m_export && m_document.scene()->path != m_model) {
        stop();
    }
    if (!m_export) {
        return;
    }
    Look look = m_document.look();
    look.clip = m_clip;
    look.time = m_time;
    m_writing.request([link = m_export, look, scene = m_document.scene()] { return link->follow(look, scene); },
                      [this](const Result<FolderSurvey>& found) {
                          if (!found || !found->edited.isEmpty()) {
                              emit noticed(
                                  tr("Live link: %1").arg(found ? found->notices().first() : found.error().message));
                          }
                      });
}

} // namespace celsmith
