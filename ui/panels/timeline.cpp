#include "ui/panels/timeline.h"

#include "core/shot/assembly.h"
#include "core/shot/shot_pose.h"
#include "ui/controls/theme.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace celsmith {

Timeline::Timeline(Document& document) : m_document(document) {
    auto* play = new QToolButton;
    auto* clips = new QComboBox;
    auto* scrubber = new QSlider(Qt::Horizontal);
    auto* time = new QLabel;
    play->setCheckable(true);
    play->setIcon(theme::icon("play"));
    play->setAccessibleName(tr("Play"));
    play->setToolTip(tr("Play or pause (P)"));
    play->setShortcut(Qt::Key_P);
    clips->setAccessibleName(tr("Clip"));
    clips->setFixedWidth(190);
    clips->setMaxVisibleItems(24);
    scrubber->setAccessibleName(tr("Time"));
    scrubber->setSingleStep(33);
    scrubber->setPageStep(100);
    time->setObjectName("hint");
    time->setMinimumWidth(90);
    time->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 10, 3);
    for (QWidget* widget : std::initializer_list<QWidget*>{play, clips, scrubber, time}) {
        layout->addWidget(widget);
    }

    const auto showMoment = [=, this] {
        const QSignalBlocker quiet(scrubber);
        clips->setCurrentIndex(std::max(clips->findData(m_document.clip()), 0));
        scrubber->setEnabled(duration() > 0);
        scrubber->setMaximum(qRound(duration() * 1000));
        scrubber->setValue(qRound(m_document.time() * 1000));
        time->setText(tr("%1 / %2 s").arg(m_document.time(), 0, 'f', 2).arg(duration(), 0, 'f', 2));
        play->setChecked(play->isChecked() && duration() > 0);
        setVisible(clips->count() > 1 || !m_document.look().otherModels.empty() || duration() > 0);
    };
    const auto showClips = [=, this] {
        clips->clear();
        clips->addItem(tr("Rest pose"), QString());
        for (const QString& clip : clipNames(*m_document.scene())) {
            clips->addItem(clipLabel(clip), clip);
        }
        showMoment();
    };
    connect(&document, &Document::sceneChanged, this, showClips);
    connect(&document, &Document::momentChanged, this, showMoment);
    connect(&document, &Document::lookChanged, this, showMoment);
    connect(clips, &QComboBox::activated, this,
            [=, this] { m_document.setMoment(clips->currentData().toString(), 0); });
    connect(scrubber, &QSlider::valueChanged, this,
            [=, this](int milliseconds) { m_document.setMoment(m_document.clip(), milliseconds / 1000.0); });
    connect(scrubber, &QSlider::sliderPressed, play, [play] { play->setChecked(false); });
    connect(play, &QToolButton::toggled, this, [=, this](bool playing) {
        play->setIcon(theme::icon(playing ? "pause" : "play"));
        m_clock.start();
        playing ? m_ticker.start(16) : m_ticker.stop();
        if (playing && duration() == 0) {
            const Scene& scene = *m_document.scene();
            const QStringList names = clipNames(scene);
            const auto moving =
                std::ranges::find_if(names, [&](const QString& it) { return scene.clip(it)->duration > 0; });
            m_document.setMoment(moving == names.end() ? m_document.clip() : *moving, 0);
        }
    });
    connect(&m_ticker, &QTimer::timeout, this, [this] {
        m_document.setMoment(m_document.clip(), std::fmod(m_document.time() + double(m_clock.restart()) / 1000,
                                                          std::max(duration(), 1e-3f)));
    });
    hide();
}

float Timeline::duration() const {
    return m_document.scene() ? playDuration(m_document.posedLook(), *m_document.scene()) : 0;
}

} // namespace celsmith
