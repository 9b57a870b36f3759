--- !u!20 &22
Camera:
  m_GameObject: {fileID: 20}
  m_Enabled: 1
  serializedVersion: 2
  m_ClearFlags: 1
  m_projectionMatrixMode: 1
  m_NormalizedViewPortRect:
    serializedVersion: 2
    x: 0
    y: 0
    width: 1
    height: 1
  near clip plane: {{near}}
  far clip plane: {{far}}
  field of view: {{fov}}
  orthographic: {{orthographic}}
  orthographic size: {{half_height}}
  m_Depth: 1
  m_CullingMask:
    serializedVersion: 2
    m_Bits: 4294967295
  m_RenderingPath: -1
  m_TargetEye: 3
  m_HDR: 1
--- !u!45 &23
Skybox:
  m_GameObject: {fileID: 20}
  m_Enabled: 1
  m_CustomSkybox: {{background}}
