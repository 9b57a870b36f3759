--- !u!1 &{{id}}0
GameObject:
  serializedVersion: 6
  m_Component:
  - component: {fileID: {{id}}1}
  - component: {fileID: {{id}}2}{{more}}
  m_Layer: 0
  m_Name: {{name}}
  m_TagString: Untagged
  m_IsActive: 1
--- !u!4 &{{id}}1
Transform:
  m_GameObject: {fileID: {{id}}0}
  serializedVersion: 2
  m_LocalRotation: {{rotation}}
  m_LocalPosition: {{position}}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Children:{{children}}
  m_Father: {fileID: {{parent}}}
