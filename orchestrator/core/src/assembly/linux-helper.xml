<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>linux</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../../native/linux</directory>
      <outputDirectory/>
      <includes>
        <include>**/*.py</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
